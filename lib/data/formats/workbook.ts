import { stringify } from "csv-stringify/sync";
import readWorkbook from "read-excel-file/node";
import { abridge, InputError, unknownName } from "../../system/errors.ts";
import { setting } from "../reading.ts";
import { instantWriter } from "./instants.ts";

/** A spreadsheet counts a time without a date from the end of 1899. */
const FIRST_DATE = Date.UTC(1900, 0, 1);

/** A workbook's one sheet of cells as CSV, with a line a row. A formula gives its saved value. */
export async function sheetText(file: string, bytes: Buffer, name?: string): Promise<Buffer> {
  const sheets = await readWorkbook(bytes, { trim: false }).catch((error: Error) =>
    Promise.reject(new InputError(`${file}: cannot be read as a workbook: ${error.message}`)),
  );
  // Sheets of remarks hold only text.
  const valued = sheets.filter(({ data }) =>
    data.some((row) => row.some((cell) => cell !== null && typeof cell !== "string")),
  );
  const tables = valued.length > 0 ? valued : sheets.filter(({ data }) => data.length > 0);
  const filled = name === undefined ? tables : sheets.filter(({ sheet }) => sheet === name);
  const names = (name === undefined ? filled : sheets).map(({ sheet }) => sheet);
  if (name !== undefined && filled.length === 0) throw new InputError(`${file}: ${unknownName("sheet", name, names)}`);
  if (filled.length > 1)
    throw new InputError(
      `${file}: it has the sheets ${abridge(names)}; choose one, as in ${setting("sheet", names[0])}`,
    );
  const rows: unknown[][] = filled[0]?.data ?? [];
  // Days are stored as floats, and the library rounds down, so 12:00:00 can come as 11:59:59.999.
  const coarse = rows.every((row) =>
    row.every((cell) => !(cell instanceof Date) || (+cell + 1 - FIRST_DATE + 1e9) % 10 < 2),
  );
  const [clock, timestamp] = [instantWriter("clock"), instantWriter("timestamp")];
  function date(cell: Date): string {
    const millis = coarse ? 10 * Math.round(+cell / 10) : +cell;
    return (millis < FIRST_DATE ? clock : timestamp)(BigInt(millis) * 1_000_000n);
  }
  return Buffer.from(stringify(rows, { cast: { date, boolean: String } }));
}
