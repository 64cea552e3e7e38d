import { mean, standardDeviation } from "simple-statistics";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { drawProcess, samplePrior } from "../../../lib/kinds/jump/prior.ts";
import { sampleRatchet } from "../../../lib/kinds/jump/ratchet.ts";
import { evenGrid, simulate } from "../../../lib/kinds/jump/simulate.ts";
import { marginals } from "../../../lib/metrics/jump/marginals.ts";
import { frequencies } from "../../../lib/metrics/jump/paths.ts";
import { stronglyConnected, withDiagonal } from "../../../lib/metrics/jump/rates.ts";
import { stationary } from "../../../lib/metrics/jump/stationary.ts";
import { seeded } from "../../../lib/system/random.ts";
import { near } from "../../support.ts";
import { casesOf } from "./cases.ts";

const share = (items, holds) => items.filter(holds).length / items.length;

test("six-state processes have the recipe's edges, rates and starts", () => {
  const draws = Array.from({ length: 2000 }, (_, at) => drawProcess(6, { rates: "beta", scale: 1 }, seeded(at)));
  const edges = draws.map(({ rates }) => rates.flat().filter((rate) => rate > 0));
  assert.ok(draws.every(({ rates }) => stronglyConnected(rates)));
  near(
    share(edges, ({ length }) => length === 30),
    0.5,
    0.035,
  );
  near(mean(edges.filter(({ length }) => length < 30).map(({ length }) => length / 30)), 0.534, 0.01);
  near([mean(edges.flat()), standardDeviation(edges.flat())], [0.3158, 0.261], 0.005);
  near(
    share(draws, ({ rates, initial }) => stationary(rates)[0] === initial[0]),
    0.5,
    0.035,
  );
});

test("the numbers of states are 1:1:1:1:5, and half of the grids are regular", async () => {
  const samples = (await casesOf({ format: "prior", processes: 900, paths: 4 })).map(({ recipe }) =>
    samplePrior(recipe),
  );
  assert.equal(
    [2, 3, 4, 5, 6].map((count) => samples.filter(({ states }) => states === count).length),
    [100, 100, 100, 100, 500],
  );
  const regular = samples.filter(({ shown }) => shown[0].times === shown[1].times);
  near(regular.length / samples.length, 0.5, 0.05);
  assert.equal(new Set(regular.map(({ shown }) => shown[0].times.length)), new Set([100, 50, 34, 25]));
  const irregular = samples.filter((sample) => !regular.includes(sample));
  near(mean(irregular.map(({ shown }) => shown[0].times.length)), 37.5, 2);
});

test("simulated paths follow the master equation", () => {
  const process = drawProcess(4, { rates: "log-normal", scale: 1 }, seeded(1));
  const [times, random] = [evenGrid(4, 20), seeded(2)];
  const start = { ...process, initial: [1, 0, 0, 0] };
  const paths = Array.from({ length: 20_000 }, () => simulate(start, times, 0, random));
  near(frequencies(paths, 4).shares, marginals(start, times), 0.012);
});

test("a wrong label is any other state, equally often", () => {
  const still = {
    rates: withDiagonal([
      [0, 1e-99, 0],
      [1, 0, 1],
      [1, 1, 0],
    ]),
    initial: [1, 0, 0],
  };
  const { labels } = simulate(still, [...Array(50_000).keys()], 0.1, seeded(3));
  near(
    [0, 1, 2].map((state) => share(labels, (label) => label === state)),
    [0.9, 0.05, 0.05],
    0.005,
  );
});

test("a ratchet's batch is the same whichever other potentials the dataset lists", async () => {
  const batch = async (V, id) =>
    sampleRatchet((await casesOf({ format: "ratchet", V })).find((each) => each.id === id).recipe);
  assert.equal(await batch([2], "V2-batch-01"), await batch([0, 2], "V2-batch-01"));
  assert.not.equal(await batch([2], "V2-batch-01"), await batch([2], "V2-batch-02"));
});

test.run();
