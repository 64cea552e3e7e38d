// Two methods, or the runs of a sweep, side by side.
import { LEVEL, type Row, type Standings } from "../ranking/standings.ts";
import type { Difference, Versus } from "../ranking/versus.ts";
import type { Swept } from "../run/sweep.ts";
import { figure } from "../system/figures.ts";
import { boardTable, remarksOn, titleOf } from "./board-table.ts";
import { type Column, columnsOf, numberCell, otherMetrics } from "./columns.ts";
import { noteText, type Table, tableOf } from "./table.ts";
import { paragraphs, printable, tableSections, textTable } from "./text.ts";
import {
  betterIn,
  differenceText,
  figureIn,
  figureText,
  pText,
  rowsIn,
  signed,
  testedAgainst,
  testIn,
  titleIn,
  viewsOf,
} from "./view.ts";

const MOST_CASES_LISTED = 5;

/** One sentence on a difference and its test. `a` and `b` are the methods' names. */
function testText(a: string, b: string, title: string, better: string, found: Difference): string {
  const { difference, interval, p, paired, wins, ties, losses } = found;
  if (difference === null) return `${a} and ${b} do not both have an overall ${title}, so there is no overall test.`;
  const start = `${a} minus ${b}: ${signed(difference)} in ${title}, where ${better} is better`;
  if (p === undefined) return `${start}. It is untested: they share no figures for several cases or families.`;
  const range = interval ? ` (95% interval ${differenceText(interval)})` : "";
  const verdict = p < LEVEL ? "tells them apart" : "cannot tell them apart";
  return `${start}${range}. ${a} wins ${wins} ${paired}, ties ${ties} and loses ${losses}. Wilcoxon's signed-rank test ${verdict} (${pText(p)}).`;
}

export function versusSentence({ a, b, overall, standings }: Versus): string {
  const [view] = viewsOf(standings);
  return testText(a, b, titleIn(view), betterIn(view), overall);
}

/** The difference overall and in each family. */
export function versusTable(versus: Versus): Table {
  const { a, b, overall, families, unranked, standings } = versus;
  const [view] = viewsOf(standings);
  const { metric, board } = view;
  type Line = Difference & { family?: string };
  const side = (key: "a" | "b", name: string): Column<Line> => ({
    title: name,
    cell(line) {
      const [within, row] = [{ ...view, family: line.family }, board.rows.find((each) => each.name === name)];
      const isBetter = (line.difference ?? 0) * (key === "a" ? 1 : -1) * (betterIn(within) === "higher" ? 1 : -1) > 0;
      const shown = numberCell(key, line[key], (value) =>
        row && figureIn(within, row) === value ? figureText(within, row) : figure(value),
      );
      return shown && { ...shown, place: isBetter ? 1 : undefined };
    },
  });
  const isSkill = titleIn(view) !== metric.title;
  const columns: Column<Line>[] = [
    {
      title: "Family",
      left: true,
      pinned: true,
      cell: ({ family }) => ({ text: family ?? (isSkill ? titleIn(view) : "Overall") }),
    },
    side("a", a),
    side("b", b),
    { title: "Difference", cell: ({ difference }) => numberCell("difference", difference, signed) },
    { title: "95% interval", cell: ({ interval }) => ({ text: differenceText(interval) }) },
    {
      title: "p",
      legend: families.some(({ p }) => p !== undefined) ? "The families' p-values have Holm's correction." : undefined,
      cell: ({ p }) => numberCell("p", p, (value) => (value < 0.001 ? "<0.001" : figure(value))),
    },
    {
      title: "Won, tied, lost",
      cell: ({ wins, ties, losses }) => ({ text: wins === undefined ? wins : `${wins}/${ties}/${losses}` }),
    },
  ];
  const units = new Set(families.flatMap(({ paired }) => paired ?? []));
  const head = {
    title: `${a} against ${b} on ${titleOf(view)}`,
    caption: [
      versusSentence(versus),
      ...(isSkill ? [`A family's figure is its ${metric.title}, where ${metric.better} is better.`] : []),
      ...(units.has("blocks") ? ["A block is a group of a case's items."] : []),
    ].join(" "),
    remarks: [
      ...unranked.map(({ name, reason }) => `${name}: ${reason}`),
      ...board.rows.flatMap(({ name, notes }) => notes.map((note) => `${name}: ${noteText(note)}`)),
      ...remarksOn(view, board.rows),
    ],
  };
  return tableOf(head, columns, [overall, ...families]);
}

/** The table, and the cases that each wins by most. */
export function versusText(versus: Versus): string[] {
  const { a, b, cases } = versus;
  const wins = (["a", "b"] as const).map((side) => {
    const own = cases
      .filter(({ winner }) => winner === side)
      .sort((x, y) => Math.abs(y.difference) - Math.abs(x.difference));
    const lines = own
      .slice(0, MOST_CASES_LISTED)
      .map((each) => [each.case, figure(each.a), figure(each.b), signed(each.difference)]);
    const more = own.length > lines.length ? [`and ${own.length - lines.length} more, which --format csv lists`] : [];
    const heading = `${versus[side]} wins ${own.length} of ${cases.length} cases`;
    return own.length > 0
      ? [...textTable([[heading, a, b, "Difference"], ...lines], "l"), ...more]
      : cases.length > 0
        ? [printable(heading)]
        : [];
  });
  const [head, table, remarks] = tableSections(versusTable(versus));
  return paragraphs([head, table, ...wins, remarks]);
}

/** Each of the runs against the best of them. */
export function comparisonText(comparison: Standings): string[] {
  const [view] = viewsOf(comparison);
  const against = testedAgainst(view);
  if (!against) return [];
  const tested = rowsIn(view).filter((row) => testIn(view, row));
  const lines = tested.map((row) => {
    const { difference: interval, ...test } = row.statistics[view.metric.id].versus ?? {};
    const [a, b] = [row, against.row].map((each) => figureIn(view, each) as number);
    const found = { a, b, difference: a - b, interval, paired: against.paired, ...test };
    return printable(testText(row.name, against.row.name, titleIn(view), betterIn(view), found));
  });
  return lines.length > 1 ? [...lines, `The p-values have Holm's correction for these ${lines.length} tests.`] : lines;
}

/** A sweep's runs, with a column for each setting that varies. `settings` has each run's, by its name. */
export function ablationTable(comparison: Standings, settings: Swept): Table {
  const [view] = viewsOf(comparison);
  const { rank, name, figure, interval, difference, versus, coverage, time } = columnsOf(view);
  const all = Object.values(settings);
  const varied = Object.keys(all[0].params).map(
    (key): Column => ({
      title: key,
      left: true,
      pinned: Object.keys(all[0].params).length <= 3,
      cell(row) {
        const value = settings[row.name].params[key];
        return {
          text: typeof value === "string" ? value : JSON.stringify(value),
          value: typeof value === "number" ? value : undefined,
        };
      },
    }),
  );
  const program: Column = {
    ...name,
    title: "Program",
    cell: (row: Row) => ({ ...name.cell(row), text: settings[row.name].program }),
  };
  const failures = view.board.rows.some(({ cases }) => cases?.failed || cases?.have !== view.board.coverage.have)
    ? [coverage]
    : [];
  const p = { ...versus, title: "Against the best" };
  return boardTable(view, [
    rank,
    program,
    ...varied,
    figure,
    interval,
    difference,
    p,
    ...otherMetrics(view),
    ...failures,
    time,
  ]);
}
