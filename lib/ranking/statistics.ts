// How sure a board's order is.

import type { Metric } from "../metrics/metric.ts";
import { significant } from "../system/figures.ts";
import { familyMembers } from "./aggregation.ts";
import { byRank, type Placed } from "./board.ts";
import type { Measured } from "./figures-on.ts";
import { designOf, resample, type Sample, sampleOf } from "./sample.ts";
import type { Board, Comparison, Interval, Row } from "./standings.ts";
import { quantilesOf } from "./stats/bootstrap.ts";
import { friedman } from "./stats/friedman.ts";
import { holm, wilcoxon } from "./stats/wilcoxon.ts";

const LEVEL = 0.05;
/** Stored figures have 12 digits, so a smaller difference is rounding. */
const NOISE = 1e-11;

/** Few enough digits that the last bit of a logarithm, which differs between machines, changes no byte. */
const short = (value: number) => significant(value, 6);

function intervalOf(values: Float64Array): Interval | undefined {
  return quantilesOf(values, [LEVEL / 2, 1 - LEVEL / 2])?.map((value) =>
    Math.abs(value) < NOISE ? 0 : short(value),
  ) as Interval | undefined;
}

/** The board with its intervals, tests, mean ranks and quartiles. */
export function withStatistics(placed: Placed): Board {
  const { board, ground } = placed;
  for (const metric of ground.task.metrics) {
    const comparison = compare(placed, metric);
    if (comparison) board.comparisons[metric.id] = comparison;
  }
  const [{ id }] = ground.task.metrics;
  addQuartiles(placed, id);
  board.rows.sort(
    (a, b) => byRank(a.rank, b.rank) || (a.rank ? 0 : byRank(a.statistics[id]?.meanRank, b.statistics[id]?.meanRank)),
  );
  return board;
}

function compare({ board, ground, measured }: Placed, metric: Metric): Comparison | undefined {
  const { id } = metric;
  const rowsOf = (row: Row) => (measured.get(row) as Measured).rows;
  const complete = board.rows
    .filter((row) => measured.get(row)?.perCase.has(id) && row.overall[id] !== null)
    .sort((a, b) => byRank(a.statistics[id].rank, b.statistics[id].rank));
  const design = designOf(ground, metric, complete.map(rowsOf));
  const samples = new Map(
    complete.flatMap((row): [Row, Sample][] => {
      const sample = sampleOf(design, metric, rowsOf(row));
      return sample ? [[row, sample]] : [];
    }),
  );
  const reference =
    ground.reference &&
    sampleOf(
      design,
      metric,
      ground.cases.map((each) => ground.reference?.cases.get(each.id)),
    );
  const resampled =
    samples.size > 0 && (reference || !ground.reference)
      ? resample(ground, design, metric, [...samples.values()], reference)
      : undefined;
  for (const [at, row] of [...samples.keys()].entries())
    row.statistics[id].interval = resampled && intervalOf(resampled[at]);
  const paired = samples.size > 1 && design.units > 1;
  if (paired) againstLeader(metric, samples, resampled);

  // Mean ranks are over the finest units that every row with all the families has.
  const families = Object.keys(board.coverage.families).filter((family) =>
    board.rows.some((row) => row.families[family]?.[id] !== undefined),
  );
  const whole = board.rows.filter(
    (row) => families.length > 0 && families.every((family) => row.families[family]?.[id] !== undefined),
  );
  const fine = whole.every((row) => samples.has(row));
  const ranked = fine ? [...samples.keys()] : whole;
  if (ranked.length < 2) return undefined;
  const figures = ranked.map((row) =>
    fine
      ? (samples.get(row) as Sample).values
      : Float64Array.from(families, (family) => row.families[family][id] as number),
  );
  const { meanRanks, count, test } = friedman(figures, metric.better);
  if (count === 0) return undefined;
  for (const [at, row] of ranked.entries()) {
    row.statistics[id].meanRank = short(meanRanks[at]);
    row.statistics[id].winRate = short((ranked.length - meanRanks[at]) / (ranked.length - 1));
  }
  return {
    ...(paired && { leader: [...samples.keys()][0].id, paired: design.over }),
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

/** The first sample is the leader's. */
function againstLeader({ id, better }: Metric, samples: Map<Row, Sample>, resampled?: Float64Array[]): void {
  const [[, leader], ...others] = samples;
  const sign = better === "higher" ? 1 : -1;
  const gains = new Float64Array(leader.values.length);
  const contests = others.map(([, { values }]) => {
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
  for (const [at, [row]] of others.entries()) {
    const difference = resampled && intervalOf(resampled[at + 1].map((value, draw) => value - resampled[0][draw]));
    row.statistics[id].versus = {
      difference,
      p: short(adjusted[at]),
      tied: adjusted[at] >= LEVEL,
      ...contests[at].record,
    };
  }
}

function addQuartiles({ ground, measured }: Placed, id: string): void {
  const members = [...familyMembers(ground.cases)].filter(([, group]) => group.length > 1);
  for (const [row, { rows }] of measured) {
    for (const [family, group] of members) {
      if (row.families[family]?.[id] === undefined) continue;
      const values = new Float64Array(group.map((at) => rows[at]?.metrics[id] ?? Number.NaN));
      const quartiles = quantilesOf(values, [0, 0.25, 0.5, 0.75, 1])?.map((value) => significant(value, 4));
      if (quartiles) row.quartiles = { ...row.quartiles, [family]: quartiles };
    }
  }
}
