// How sure a board's order is.

import type { Metric } from "../metrics/metric.ts";
import { significant } from "../system/figures.ts";
import type { Scope } from "./aggregation.ts";
import { designOf, resample, type Sample, sampleOf } from "./sample.ts";
import { type Board, byRank, type Comparison, type Interval, LEVEL, type Row, type Statistics } from "./standings.ts";
import { quantilesOf } from "./stats/bootstrap.ts";
import { friedman } from "./stats/friedman.ts";
import { holm, wilcoxon } from "./stats/wilcoxon.ts";
import type { PerCase } from "./validity.ts";

/** Stored figures have 12 digits, so a smaller difference is rounding. */
const NOISE = 1e-11;

/** Few enough digits that the last bit of a logarithm, which differs between machines, changes no byte. */
const short = (value: number) => significant(value, 6);

function intervalOf(values: Float64Array): Interval | undefined {
  return quantilesOf(values, [LEVEL / 2, 1 - LEVEL / 2])?.map((value) =>
    Math.abs(value) < NOISE ? 0 : short(value),
  ) as Interval | undefined;
}

/** Gives the rows their intervals, tests, mean ranks and quartiles, and returns what each metric's tests were over. */
export function addStatistics(scope: Scope, resultsOf: Map<Row, PerCase>): Board["comparisons"] {
  addQuartiles(scope, resultsOf);
  const comparisons = scope.task.metrics.map((metric) => [metric.id, compare(scope, resultsOf, metric)]);
  return Object.fromEntries(comparisons.filter(([, comparison]) => comparison));
}

/** Intervals of the rows' figures, and each row against the first that has figures per case. `rows` are best first. */
function testsOn(scope: Scope, metric: Metric, rows: Row[], resultsOf: Map<Row, PerCase>, differences = true) {
  const results = rows.map((row) => resultsOf.get(row) as PerCase);
  const design = designOf(scope, metric, results);
  const all = results.map((each) => sampleOf(design, metric, each));
  const samples = new Map(all.flatMap((sample, at) => (sample ? [[rows[at], sample] as const] : [])));
  const resampled = resample(scope, design, metric, [...samples.values()]);
  const tested = [...samples.keys()];
  const paired = samples.size > 1 && design.units > 1;
  const versus = paired ? againstLeader(metric, [...samples.values()], differences ? resampled : undefined) : [];
  return {
    design,
    samples,
    lead: paired ? { leader: tested[0].id, paired: design.over } : undefined,
    found: tested.map((row, at) => ({ row, interval: resampled && intervalOf(resampled[at]), versus: versus[at - 1] })),
  };
}

/** The same within each family, whose figure is the plain mean of its cases. */
function testFamilies(scope: Scope, metric: Metric, resultsOf: Map<Row, PerCase>): Comparison["families"] {
  const { id } = metric;
  const { families } = scope.columns[id];
  const leads = [...families].flatMap(([family, group]) => {
    const task = { ...scope.task, aggregate: "cases" as const };
    const rows = [...resultsOf.keys()].filter((row) => row.places[family]?.[id]);
    rows.sort((a, b) => a.places[family][id] - b.places[family][id]);
    const within = { ...scope, task, columns: { [id]: { families, groups: [group] } } };
    const { lead, found } = testsOn(within, metric, rows, resultsOf, false);
    for (const { row, interval, versus } of found) {
      const own = row.statistics[id];
      if (interval) own.intervals = { ...own.intervals, [family]: interval };
      if (versus) own.tests = { ...own.tests, [family]: significant(versus.p, 4) };
    }
    return lead ? [[family, lead]] : [];
  });
  return leads.length > 0 ? Object.fromEntries(leads) : undefined;
}

function compare(scope: Scope, resultsOf: Map<Row, PerCase>, metric: Metric): Comparison | undefined {
  const { id } = metric;
  const rows = [...resultsOf.keys()].sort((a, b) => byRank(a.rank, b.rank));
  const complete = rows
    .filter((row) => row.overall[id] !== null)
    .sort((a, b) => byRank(a.statistics[id].rank, b.statistics[id].rank));
  const { design, samples, lead, found } = testsOn(scope, metric, complete, resultsOf);
  for (const { row, ...tests } of found) Object.assign(row.statistics[id], tests);
  const leads = { ...lead, families: testFamilies(scope, metric, resultsOf) };

  // Mean ranks are over the finest units that every row with all the families has.
  const families = [...scope.columns[id].families.keys()].filter((family) =>
    rows.some((row) => row.families[family]?.[id] !== undefined),
  );
  const whole = rows.filter(
    (row) => families.length > 0 && families.every((family) => row.families[family]?.[id] !== undefined),
  );
  const fine = whole.every((row) => samples.has(row));
  const ranked = fine ? [...samples.keys()] : whole;
  if (ranked.length < 2) return leads.families && leads;
  const figures = ranked.map((row) =>
    fine
      ? (samples.get(row) as Sample).values
      : Float64Array.from(families, (family) => row.families[family][id] as number),
  );
  const { meanRanks, count, test } = friedman(figures, metric.better);
  if (count === 0) return leads.families && leads;
  for (const [at, row] of ranked.entries()) {
    row.statistics[id].meanRank = short(meanRanks[at]);
    row.statistics[id].winRate = short((ranked.length - meanRanks[at]) / (ranked.length - 1));
  }
  return {
    ...leads,
    over: fine ? design.over : "families",
    count,
    rows: ranked.length,
    friedman: test && {
      statistic: short(test.statistic),
      p: short(test.p),
      criticalDifference: short(test.criticalDifference),
    },
  };
}

/** Each of the other samples against the first. */
function againstLeader(
  { better }: Metric,
  [leader, ...others]: Sample[],
  resampled?: Float64Array[],
): NonNullable<Statistics["versus"]>[] {
  const sign = better === "higher" ? 1 : -1;
  const gains = new Float64Array(leader.values.length);
  const contests = others.map(({ values }) => {
    const record = { wins: 0, ties: 0, losses: 0 };
    let pairs = 0;
    for (let unit = 0; unit < values.length; unit++) {
      const gain = sign * (values[unit] - leader.values[unit]);
      if (Number.isNaN(gain)) continue;
      const isTie = Math.abs(gain) <= NOISE * Math.abs(values[unit]);
      gains[pairs++] = isTie ? 0 : gain;
      if (isTie) record.ties++;
      else if (gain > 0) record.wins++;
      else record.losses++;
    }
    return { record, p: wilcoxon(gains.subarray(0, pairs)) };
  });
  const adjusted = holm(contests.map(({ p }) => p));
  return contests.map(({ record }, at) => ({
    difference: resampled && intervalOf(resampled[at + 1].map((value, draw) => value - resampled[0][draw])),
    p: short(adjusted[at]),
    tied: adjusted[at] >= LEVEL,
    ...record,
  }));
}

function addQuartiles({ task, columns }: Scope, resultsOf: Map<Row, PerCase>): void {
  const [{ id }] = task.metrics;
  const members = [...columns[id].families].filter(([, group]) => group.length > 1);
  for (const [row, results] of resultsOf) {
    for (const [family, group] of members) {
      if (row.families[family]?.[id] === undefined) continue;
      const values = new Float64Array(group.map((at) => results[at]?.metrics[id] ?? Number.NaN));
      const quartiles = quantilesOf(values, [0, 0.25, 0.5, 0.75, 1])?.map((value) => significant(value, 4));
      if (quartiles) row.quartiles = { ...row.quartiles, [family]: quartiles };
    }
  }
}
