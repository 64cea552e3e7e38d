import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { bufferedAreas } from "../../../lib/metrics/anomaly/buffered-areas.ts";
import { rankGrid } from "../../../lib/metrics/anomaly/grids.ts";
import { scoreAnomalies } from "../../../lib/metrics/anomaly/score.ts";
import { sweep } from "../../../lib/metrics/anomaly/sweep.ts";
import { findEvents } from "../../../lib/metrics/anomaly/truth.ts";
import { autocorrelationWindow } from "../../../lib/metrics/anomaly/window.ts";
import { Ranking } from "../../../lib/metrics/ranking.ts";
import { seeded } from "../../../lib/system/random.ts";
import { near, vectors } from "../../support.ts";
import { buffered, literalScores, literalWindow } from "./literal.ts";

const RUNS = Number(process.env.PROPERTY_RUNS ?? 60);

const SCORE_SHAPES = [
  (u, label) => u + 0.4 * label,
  (u, label) => Math.round(3 * u + label) - 2,
  (u) => (u < 0.7 ? 0 : u < 0.8 ? -0 : u),
  (u, label) => 1e6 + 0.1 * (u + 0.3 * label),
  (u, label) => (1 + label) / (u + 1e-6) ** 3,
  (u, label, i) => Math.sin(i / 5) + 0.05 * u + 0.3 * label,
  () => -2,
];

/** Runs of labels with gaps of all sizes, under smooth, tied, heavy-tailed, offset or constant scores. */
const inputs = fc
  .record({
    lengths: fc.array(fc.oneof(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 14 })), {
      minLength: 1,
      maxLength: 10,
    }),
    first: fc.constantFrom(0, 0, 1),
    shape: fc.constantFrom(...SCORE_SHAPES),
    seed: fc.nat(),
    window: fc.oneof(fc.nat(8), fc.nat(30)),
    pooled: fc.boolean(),
  })
  .map(({ lengths, first, shape, seed, window, pooled }) => {
    const random = seeded(seed);
    const labels = lengths.flatMap((length, at) => new Array(length).fill((at + first) % 2));
    const scores = labels.map((label, i) => shape(random(), label, i));
    return {
      labels,
      scores,
      window,
      trainScores: pooled ? scores.slice(0, 9).map((_, i) => shape(random(), 0, i)) : undefined,
    };
  });

for (const convention of ["tsb-ad", "time-rcd", "tab", "exact"]) {
  test(`${convention} equals its literal definition`, () => {
    const agrees = (input) => near(scoreAnomalies({ ...input, convention }), literalScores({ ...input, convention }));
    fc.assert(fc.property(inputs, agrees), { seed: 2027, numRuns: RUNS });
  });
}

test("wide buffers, which go by a power series, equal their literal definition", () => {
  const agrees = (gaps, seed, old) => {
    const labels = gaps.flatMap((gap, at) => new Array(gap).fill(0).concat(at + 1 < gaps.length ? [1, 1] : []));
    const random = seeded(seed);
    const scores = labels.map(() => Math.floor(6 * random()));
    const ranking = new Ranking(Float64Array.from(scores));
    const steps = sweep(ranking, rankGrid(ranking), "from");
    const { roc, pr } = bufferedAreas(findEvents(Uint8Array.from(labels)), steps, 900, old ? "old" : "new");
    for (const width of [321, 322, 455, 640, 900])
      near({ roc: roc[width], pr: pr[width] }, buffered(labels, scores, width, old), 1e-11);
  };
  const gaps = fc.array(fc.oneof(fc.integer({ min: 1, max: 60 }), fc.integer({ min: 200, max: 800 })), {
    minLength: 2,
    maxLength: 5,
  });
  fc.assert(fc.property(gaps, fc.nat(), fc.boolean(), agrees), { seed: 2027, numRuns: RUNS / 3 });
});

test("the literal definitions meet the short vectors themselves", () => {
  for (const { name, labels, scores, window, expected } of vectors("anomaly.jsonl").filter(
    ({ labels }) => labels.length <= 60,
  )) {
    for (const convention of Object.keys(expected))
      near(literalScores({ labels, scores, window, convention }), expected[convention], 1e-9, name);
  }
});

test("the window equals its literal definition", () => {
  const agrees = (seed, length, period) => {
    const random = seeded(seed);
    const series = Array.from({ length }, (_, i) => Math.sin((2 * Math.PI * i) / period) + random());
    assert.is(autocorrelationWindow(series), literalWindow(series));
  };
  fc.assert(fc.property(fc.nat(), fc.integer({ min: 1, max: 900 }), fc.integer({ min: 3, max: 350 }), agrees), {
    seed: 2027,
    numRuns: 25,
  });
});

test.run();
