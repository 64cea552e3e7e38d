import { hitLimit } from "../entries/run-entry.ts";
import type { Case } from "../kinds/kind.ts";
import { coverageOf } from "../run/coverage.ts";
import { abridge } from "../system/errors.ts";
import { significant } from "../system/figures.ts";
import { groupBy } from "../system/group.ts";
import { naturalOrder } from "../system/names.ts";
import type { Task } from "../task/task.ts";
import { overallBetter } from "./aggregation.ts";
import type { Contender } from "./contender.ts";
import { figuresOn, type Ground, type Measured, WHOLE } from "./figures-on.ts";
import type { Board, Medals, Row } from "./standings.ts";
import { placesOf } from "./stats/ranks.ts";

/** A board's rows beside what they were made from, for the statistics to be added. */
export interface Placed {
  board: Board;
  ground: Ground;
  measured: Map<Row, Measured>;
}

export const byRank = (a: number | null | undefined, b: number | null | undefined): number =>
  (a ?? Number.MAX_VALUE) - (b ?? Number.MAX_VALUE);

/** Everyone's figures, ranks and medals on exactly these of the task's cases. */
export function placeOn(
  task: Task,
  all: Case[],
  { id, title, cases }: { id: string; title: string; cases: Case[] },
  contenders: Contender[],
  reference = contenders.find(({ name, evidence }) => evidence === "run" && name === task.reference),
): Placed {
  const coverage = coverageOf(all, cases);
  const ground = { task, cases, coverage, reference: task.aggregate === "skill" ? reference : undefined };
  const everyone = contenders
    .map((contender) => figuresOn(ground, contender))
    .sort((a, b) => naturalOrder(a.contender.name, b.contender.name));
  const listed = everyone.filter(
    ({ contender, apart, overall, families }) =>
      Object.keys(families).length > 0 ||
      Object.values(overall).some((value) => value !== null) ||
      (apart.length === 0 && (contender.evidence !== "reported" || contender.entry || contender.cases.size > 0)),
  );
  const measured = new Map(listed.map((each) => [rowFor(ground, each), each]));
  const rows = [...measured.keys()];
  award(ground, rows);
  const board: Board = {
    id,
    title,
    coverage: { ...coverage, unit: "cases" },
    caveats: caveatsOf(ground, listed),
    hardware: commonest(rows.flatMap(({ seconds, hardware }) => (seconds !== undefined && hardware) || [])),
    rows: rows.sort((a, b) => byRank(a.rank, b.rank)),
    apart: everyone.flatMap(({ apart }) => apart),
    comparisons: {},
  };
  return { board, ground, measured };
}

function rowFor(ground: Ground, measured: Measured): Row {
  const { contender, overall, families, notes } = measured;
  const { id, name, evidence, entry, author, sources, hardware, lines, seeds } = contender;
  const have = measured.rows.flatMap((row) => (row && !hitLimit(row) ? row : []));
  const timed = have.length === ground.cases.length && have.every(({ seconds }) => seconds !== undefined);
  const deviations = Object.entries(measured.deviations).filter(([family]) => Object.hasOwn(families, family));
  return {
    id,
    name,
    rank: null,
    unranked: overall[ground.task.metrics[0].id] === null ? whyUnranked(ground, measured) : undefined,
    evidence,
    entry,
    author,
    sources,
    notes,
    cases:
      evidence === "reported" && contender.cases.size === 0
        ? undefined
        : { have: have.length, failed: have.filter(({ status }) => status !== "ok").length },
    seconds: timed
      ? significant(
          have.reduce((sum, { seconds = 0 }) => sum + seconds, 0),
          3,
        )
      : undefined,
    hardware,
    lines,
    seeds,
    medals: [0, 0, 0],
    overall,
    statistics: Object.fromEntries(
      ground.task.metrics
        .filter(({ id }) => overall[id] !== null || Object.values(families).some((scores) => id in scores))
        .map(({ id }) => [
          id,
          {
            rank: null,
            medals: [0, 0, 0] as Medals,
            deviation: overall[id] === null ? undefined : measured.deviations[WHOLE]?.[id],
          },
        ]),
    ),
    families,
    places: {},
    deviations: deviations.length > 0 ? Object.fromEntries(deviations) : undefined,
  };
}

function whyUnranked(
  { task, cases, coverage, reference }: Ground,
  { contender, rows, families, apart }: Measured,
): string {
  const [{ id, title }] = task.metrics;
  if (contender.barred) return contender.barred;
  const lacking = Object.keys(coverage.families).filter(
    (family) => coverage.families[family].have > 0 && families[family]?.[id] === undefined,
  );
  const setApart = lacking.filter((family) => apart.some((each) => each.families[family]?.[id] !== undefined));
  if (setApart.length > 0) return `Its figures are set apart on ${abridge(setApart, 5)}.`;
  if (contender.cases.size > 0 || contender.evidence !== "reported") {
    const unrun = rows.filter((row) => !row).length;
    if (unrun > 0) return `It lacks ${unrun} of the ${cases.length} cases.`;
    const stopped = rows.flatMap((row) => (row && row.metrics[id] === undefined ? row.status : []));
    const how = [...new Set(stopped)].filter((status) => status !== "ok").join(", ");
    if (stopped.length > 0)
      return `It has no ${title} on ${stopped.length} of the ${cases.length} cases${how && ` (${how})`}.`;
  }
  if (task.aggregate === "skill" && lacking.length === 0)
    return `Skill needs an entry "${task.reference}" with every case of this board, and ${reference ? "it lacks some" : "there is none"}.`;
  return `It has no ${title} figure for ${abridge(lacking, 5)}.`;
}

function award({ task, coverage }: Ground, rows: Row[]): void {
  const competes = (row: Row, id: string) => Object.values(row.families).some((scores) => id in scores);
  const field = rows.filter((row) => competes(row, task.metrics[0].id));
  for (const metric of task.metrics) {
    const { id } = metric;
    // A medal won where most of the field has no figure would swell the total.
    const counts = 2 * field.filter((row) => competes(row, id)).length >= field.length;
    const ranks = placesOf(
      rows.map(({ overall }) => overall[id]),
      overallBetter(task, metric),
    );
    for (const [at, row] of rows.entries()) {
      if (ranks[at] === null) continue;
      row.statistics[id].rank = ranks[at];
      if (metric === task.metrics[0]) row.rank = ranks[at];
    }
    for (const family of Object.keys(coverage.families)) {
      const places = placesOf(
        rows.map(({ families }) => families[family]?.[id]),
        metric.better,
      );
      for (const [at, row] of rows.entries()) {
        const place = places[at];
        if (place === null) continue;
        row.places[family] = { ...row.places[family], [id]: place };
        if (place <= 3) row.statistics[id].medals[place - 1]++;
        if (place <= 3 && counts) row.medals[place - 1]++;
      }
    }
  }
}

/** What the runs recorded about the cases themselves, with the cases that share a text listed once. */
function caveatsOf({ task, cases }: Ground, listed: Measured[]): string[] {
  const subjects = new Map<string, Set<string>>();
  const add = (text: string | undefined, subject: string) =>
    text && subjects.set(text, (subjects.get(text) ?? new Set()).add(subject));
  for (const [at, { id, family }] of cases.entries()) {
    for (const { rows } of listed) {
      const row = rows[at];
      if (!row) continue;
      add(row.caveat?.replace(`${family}: `, ""), family);
      add(row.note, id);
      for (const metric of task.metrics)
        if (row.metrics[metric.id] === null) add(`${metric.title} is undefined, and no mean counts it.`, id);
    }
  }
  return [...subjects].map(([text, names]) => `${abridge([...names])}: ${text}`);
}

function commonest(texts: string[]): string | undefined {
  return [...groupBy(texts, (text) => text).values()].sort((a, b) => b.length - a.length)[0]?.[0];
}
