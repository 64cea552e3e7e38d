import { significant } from "../system/figures.ts";
import { groupBy } from "../system/group.ts";
import type { PublishedFigure, PublishedFigures } from "./table-figures.ts";

/** Cells that agree in this many significant digits between two places are more likely copied than a coincidence. */
const TELLING_DIGITS = 8;
/** A figure that so many places share is a default, such as chance level. It also bounds the work. */
const MOST_PLACES = 20;

export interface TableFinding {
  rule: "impossible" | "repeated";
  kind: string;
  method: string;
  metrics: string[];
  /** The setting and the family or case: one place, or the two that repeat. */
  places: { setting: string; on: string }[];
  /** As printed, one for each metric. */
  values: string[];
  text: string;
}

export interface TablesAudit {
  figures: number;
  findings: TableFinding[];
  /** What was not read. */
  remarks: string[];
}

export function findFaults({ figures, remarks }: PublishedFigures): TablesAudit {
  return { figures: figures.length, findings: [...figures.flatMap(outOfRange), ...repeats(figures)], remarks };
}

const placeOf = ({ setting, on }: PublishedFigure) => ({ setting, on });
const placeText = ({ setting, on }: PublishedFigure) =>
  on && setting ? `${on} (${setting})` : on || setting || "the whole task";

function printed({ value, std, decimals }: PublishedFigure): string {
  const shown = (number: number) => (decimals > 6 ? String(significant(number, 6)) : number.toFixed(decimals));
  return std === undefined ? shown(value) : `${shown(value)} ± ${shown(std)}`;
}

/** A figure may pass the end of its range by what printing it can have added. */
function outOfRange(figure: PublishedFigure): TableFinding[] {
  const { kind, method, metric, value, decimals, range, why } = figure;
  const slack = Math.max(0.5 * 10 ** -decimals, 1e-9);
  if (value >= range[0] - slack && value <= range[1] + slack && Number.isFinite(value)) return [];
  const end =
    value < range[0]
      ? `below the least possible, ${range[0]}`
      : `above the greatest possible, ${significant(range[1], 4)}`;
  const cause = Number.isFinite(value) ? `${end}${why && value > range[1] ? ` (${why})` : ""}` : "not finite";
  const text = `${method} has ${metric} ${printed(figure)} on ${placeText(figure)}, which is ${cause}.`;
  return [
    { rule: "impossible", kind, method, metrics: [metric], places: [placeOf(figure)], values: [printed(figure)], text },
  ];
}

function digitsOf({ value, std = 0, decimals }: PublishedFigure): number {
  return [value, std].reduce((sum, each) => sum + each.toFixed(decimals).replace(/^[-0.]+|\./g, "").length, 0);
}

function grouped<Item>(items: Item[], keyOf: (item: Item) => unknown[]): Item[][] {
  return [...groupBy(items, (item) => JSON.stringify(keyOf(item))).values()];
}

/** One method's cells that are the same under two settings, or on two families under one. */
function repeats(figures: PublishedFigure[]): TableFinding[] {
  const telling = figures.filter(({ perCase, value, range }) => !perCase && value > range[0] && value < range[1]);
  const pairs = grouped(telling, ({ kind, method, metric, value, std }) => [kind, method, metric, value, std])
    .filter(({ length }) => length <= MOST_PLACES)
    .flatMap((same) => same.flatMap((first, at) => same.slice(at + 1).map((second) => [first, second])))
    .filter(([first, second]) => (first.on === second.on) !== (first.setting === second.setting));
  return grouped(pairs, ([first, second]) => [first.kind, first.method, placeOf(first), placeOf(second)]).flatMap(
    (all) => {
      // Related metrics often have one value, which is then one coincidence and not several.
      const cells = all.map(([first]) => first);
      const digits = grouped(cells, ({ value }) => [value]).reduce((sum, [cell]) => sum + digitsOf(cell), 0);
      if (digits < TELLING_DIGITS) return [];
      const [{ kind, method }] = cells;
      const listed = cells.map((cell) => `${cell.metric} ${printed(cell)}`).join(", ");
      const text = `${method} has ${listed} on both ${all[0].map(placeText).join(" and ")}.`;
      const metrics = cells.map(({ metric }) => metric);
      return [
        { rule: "repeated", kind, method, metrics, places: all[0].map(placeOf), values: cells.map(printed), text },
      ];
    },
  );
}
