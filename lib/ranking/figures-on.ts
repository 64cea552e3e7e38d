// One contender's figures on one board, with what does not compare set apart.
import { sampleStandardDeviation } from "simple-statistics";
import type { CaseRow } from "../entries/entry.ts";
import type { Case } from "../kinds/kind.ts";
import type { Scores } from "../metrics/metric.ts";
import type { Coverage } from "../run/coverage.ts";
import { significant } from "../system/figures.ts";
import type { Note } from "../task/quoting.ts";
import type { Task } from "../task/task.ts";
import { type ScoresOf, type Summary, summarise } from "./aggregation.ts";
import type { Contender } from "./contender.ts";
import type { Apart } from "./standings.ts";

/** Figures that agree to this many digits tie, whatever the order in which their sums were taken. */
const DIGITS = 10;
/** The key of the whole task among families. */
export const WHOLE = "";

/** The cases of a board, and for skill what they are measured against. */
export interface Ground {
  task: Task;
  cases: Case[];
  coverage: Coverage;
  reference?: Contender;
}

export interface Measured extends Summary {
  contender: Contender;
  /** For each of the board's cases. */
  rows: (CaseRow | undefined)[];
  /** The metrics for which it has a figure of its own on every case. */
  perCase: Set<string>;
  /** By family, `WHOLE` included, and metric. */
  deviations: Record<string, Record<string, number>>;
  notes: Note[];
  apart: Apart[];
}

export const bearsOn = ({ families, metrics }: Note, family: string, metric: string): boolean =>
  (family === WHOLE || (families?.includes(family) ?? true)) && (metrics?.includes(metric) ?? true);

export function figuresOn(ground: Ground, contender: Contender): Measured {
  const { task, cases, coverage } = ground;
  const rows = cases.map(({ id }) => contender.cases.get(id));
  const reference: ScoresOf | undefined = ground.reference && ((id) => ground.reference?.cases.get(id)?.metrics);
  const ids = task.metrics.map(({ id }) => id);
  const perCase = new Set(ids.filter((id) => rows.every((row) => row?.metrics[id] !== undefined)));
  // A family's figure stands in for each of its cases, but never beside figures per case.
  const quoted = contender.figures.filter(
    ({ family, metric }) =>
      ids.includes(metric) &&
      (family === WHOLE
        ? !perCase.has(metric)
        : coverage.families[family]?.have > 0 && !rows.some((row) => row?.metrics[metric] !== undefined)),
  );
  const standIns = new Map<string, Scores>();
  for (const { family, metric, value } of quoted) standIns.set(family, { ...standIns.get(family), [metric]: value });
  const filled = new Map(
    cases.map(({ id, family }, at) => [
      id,
      standIns.has(family) ? { ...standIns.get(family), ...rows[at]?.metrics } : rows[at]?.metrics,
    ]),
  );
  const summary = summarise(task, cases, (id) => filled.get(id), reference);
  const figures = new Map([[WHOLE, summary.overall], ...Object.entries(summary.families)]);
  const deviations = seedDeviations(ground, contender, reference);
  // A figure for the whole task counts only against the whole task. A skill is never what a source quotes.
  const wholeCounts = coverage.have === coverage.of && task.aggregate !== "skill";
  for (const { family, metric, value, std } of quoted) {
    if (family === WHOLE && (!wholeCounts || summary.overall[metric] !== null)) continue;
    if (family === WHOLE) summary.overall[metric] = value;
    if (std !== undefined) deviations[family] = { ...deviations[family], [metric]: std };
  }
  const here = (note: Note) => note.families?.some((family) => figures.has(family)) ?? true;
  const notes = contender.notes.filter(here);
  const setApart = notes.filter(({ type }) => type === "apart");
  const { name, evidence, entry, sources } = contender;
  const apartWith = (reason: string, overall: Scores, families: Summary["families"] = {}): Apart => ({
    name,
    reason,
    evidence,
    entry,
    sources,
    overall,
    families,
  });
  const apart = setApart.map((note) => {
    const { overall, families } = picked(
      figures,
      (family, id) => bearsOn(note, family, id) && !(family === WHOLE && note.families),
    );
    return apartWith(note.text, overall, families);
  });
  const kept = picked(figures, (family, id) => !setApart.some((note) => bearsOn(note, family, id)));
  const whole = standIns.get(WHOLE);
  if (whole && !wholeCounts && Object.keys(kept.families).length === 0)
    apart.push(
      apartWith(
        task.aggregate === "skill"
          ? "Its overall figure is not a skill."
          : "Its figure covers all of the task's cases, and this board has only some.",
        whole,
      ),
    );
  for (const id of perCase) if (setApart.some((note) => bearsOn(note, WHOLE, id))) perCase.delete(id);
  return {
    contender,
    rows,
    perCase,
    overall: Object.fromEntries(ids.map((id) => [id, kept.overall[id] ?? null])),
    families: kept.families,
    deviations,
    notes: [...notes.filter(({ type }) => type !== "apart"), ...partlyCovered(coverage, [...standIns.keys()])],
    apart,
  };
}

/** The figures that exist and pass the test, rounded. */
function picked(figures: Map<string, Scores>, passes: (family: string, metric: string) => boolean): Summary {
  const kept = [...figures].flatMap(([family, scores]) => {
    const values = Object.entries(scores).flatMap(([id, value]) =>
      Number.isFinite(value) && passes(family, id) ? [[id, significant(value as number, DIGITS)]] : [],
    );
    return values.length > 0 ? [[family, Object.fromEntries(values)]] : [];
  });
  const { [WHOLE]: overall = {}, ...families } = Object.fromEntries(kept);
  return { overall, families };
}

function seedDeviations({ task, cases }: Ground, { bySeed }: Contender, reference?: ScoresOf): Measured["deviations"] {
  const deviations: Measured["deviations"] = {};
  const seeds = bySeed.map((scoresOf) => summarise(task, cases, scoresOf, reference));
  for (const family of seeds.length > 0 ? [WHOLE, ...Object.keys(seeds[0].families)] : []) {
    for (const { id } of task.metrics) {
      const values = seeds.map(({ overall, families }) => (family === WHOLE ? overall : families[family])[id]);
      if (!values.includes(null))
        deviations[family] = {
          ...deviations[family],
          [id]: significant(sampleStandardDeviation(values as number[]), 4),
        };
    }
  }
  return deviations;
}

function partlyCovered(coverage: Coverage, quoted: string[]): Note[] {
  const partly = Object.entries(coverage.families).filter(
    ([family, { have, of }]) => have < of && quoted.includes(family),
  );
  if (partly.length === 0) return [];
  const parts = partly.map(([family, { have, of }]) => `${have} of ${of} in ${family}`).join(", ");
  const text = `Only indicative: its figures cover whole families, and this board has ${parts}.`;
  return [{ type: "caveat", text, families: partly.map(([family]) => family) }];
}
