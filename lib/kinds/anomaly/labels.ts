// Labels as people write them, and files that hold only labels and scores.
import { isValue, MISSING, NotANumber } from "../../data/cells.ts";
import type { DataFile } from "../../data/find/data-file.ts";
import type { Table } from "../../data/formats/columns.ts";
import type { Reading } from "../../data/reading.ts";
import { readRoles } from "../../data/roles.ts";
import { dataColumns, findColumn, openTable } from "../../data/table.ts";
import { abridge, InputError, unknownName } from "../../system/errors.ts";
import { recordOf } from "../../system/group.ts";

export const USUAL_NAMES = {
  label: ["label", "labels", "is_anomaly", "anomaly", "y_true"],
  score: ["score", "scores", "anomaly_score", "y_score"],
  value: ["value", "data"],
};
export type Role = keyof typeof USUAL_NAMES;
export type Anomalous = string | number | boolean | (string | number | boolean)[];
type Place = (row: number) => string;

const ADVICE = ', unless "anomalous" (--anomalous) says which label is anomalous';

/** Labels that are 0, 1 or missing, or an error that names the first row with anything else. */
export function checkedLabels(column: Float64Array, place: Place, advice = ADVICE): Float64Array {
  const row = column.findIndex((label) => label !== 0 && label !== 1 && !Number.isNaN(label));
  if (row < 0) return column;
  throw new InputError(`${place(row)}  the label is ${column[row]}; labels must be 0 or 1${advice}`);
}

const FLAGS = new Map(Object.entries({ true: "1", false: "0", yes: "1", no: "0" }));

/** 1 for the `anomalous` labels, and 0 for the one other that a column may have: a second would be a slip, or anomalous too. */
export function labelsFrom(cells: string[], place: Place, anomalous?: Anomalous): Float64Array {
  const plain = (label: unknown) =>
    String(label)
      .toLowerCase()
      .replace("−", "-")
      .replace(/^\+|(?<=\d)[.,]0*(e\+?0+)?$/g, "");
  const nameOf = (label: unknown) => FLAGS.get(plain(label)) ?? plain(label);
  const wanted = [anomalous ?? 1].flat().map(nameOf);
  const known = new Map<string, number>();
  let normal = anomalous === undefined ? "0" : undefined;
  function labelOf(cell: string, row: number): number {
    if (wanted.includes(nameOf(cell))) return 1;
    if (MISSING.test(cell) && (anomalous === undefined || nameOf(cell) !== "none")) return Number.NaN;
    normal ??= cell;
    if (nameOf(normal) === nameOf(cell)) return 0;
    const shown = isValue(cell) ? cell : JSON.stringify(cell.slice(0, 60));
    throw new InputError(
      anomalous === undefined
        ? `${place(row)}  the label is ${shown}; labels must be 0 or 1${ADVICE}`
        : `${place(row)}  the label ${shown} is neither ${abridge(wanted)} nor "${normal}" like the rows above; list every anomalous label under "anomalous" (--anomalous)`,
    );
  }
  const labels = new Float64Array(cells.length);
  for (let row = 0; row < cells.length; row++)
    labels[row] = known.get(cells[row]) ?? (known.set(cells[row], labelOf(cells[row], row)).get(cells[row]) as number);
  return labels;
}

/** np.savetxt writes no header, and pandas heads a series with 0, which only the expected `rows` can show. */
async function openSingle(file: DataFile, reading: Reading, rows?: number): Promise<Table> {
  const bare = reading.header === undefined ? await openTable(file, { ...reading, header: false }) : undefined;
  if (bare?.names.join() !== "1") return openTable(file, reading);
  const [cells] = (await bare.read({ texts: [0] })).texts;
  const named = !isValue(cells[0] ?? "0") || (cells[0] === "0" && cells.length - 1 === rows);
  return named ? openTable(file, { ...reading, header: 1 }) : bare;
}

type Options = Reading & { columns?: Record<string, string>; anomalous?: Anomalous };

/** Some of a table's labels, scores and values. A file that is read for one of them may hold it alone, under any name. */
export async function readColumns(file: DataFile, roles: Role[], options: Options, rows?: number) {
  const { columns = {}, anomalous } = options;
  const table = await (roles.length > 1 ? openTable(file, options) : openSingle(file, options, rows));
  const stranger = Object.keys(columns).find((role) => !Object.hasOwn(USUAL_NAMES, role));
  if (stranger) throw new InputError(`--column: ${unknownName("role", stranger, Object.keys(USUAL_NAMES))}`);
  const [only, second] = dataColumns(table);
  const own = recordOf(roles, (role) => {
    if (columns[role] || (roles.length === 1 && second === undefined)) return columns[role] ?? table.names[only];
    // Among these names none is likelier than another, so two are an ambiguity.
    const found = USUAL_NAMES[role as Role]
      .flatMap((name) => findColumn(table, name) ?? [])
      .map((at) => `"${table.names[at]}"`);
    if (found.length > 1)
      throw new InputError(
        `${table.file}: ${found.join(" or ")} could be the ${role} column; name it with --column ${role}=NAME`,
      );
  });
  const asText = (role: Role) => role === "label" && anomalous !== undefined;
  const [texts, numbers] = [true, false].map((text) =>
    recordOf(
      roles.filter((role) => asText(role) === text),
      (role) => USUAL_NAMES[role as Role],
    ),
  );
  const read = await readRoles(table, { texts, numbers, own }).catch((error) => {
    if (error instanceof NotANumber && roles.includes("label") && anomalous === undefined)
      error.message += `. Labels must be 0 or 1${ADVICE}`;
    throw error;
  });
  return recordOf(roles, (role) => ({
    name: table.names[read.columns[role][0]],
    place: read.place,
    cells:
      role !== "label"
        ? read.numbers[role]
        : read.texts.label
          ? labelsFrom(read.texts.label, read.place, anomalous)
          : checkedLabels(read.numbers.label, read.place),
  }));
}
