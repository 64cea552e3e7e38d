import { sum } from "simple-statistics";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { describeRates, ratchetParameters, ratchetRates } from "../../../lib/index.ts";
import { drawProcess } from "../../../lib/kinds/jump/prior.ts";
import { seeded } from "../../../lib/system/random.ts";
import { near } from "../../support.ts";

const draws = (rates) =>
  Array.from({ length: 50 }, (_, at) => drawProcess(2 + (at % 5), { rates, scale: 1 }, seeded(at)));

test("the stationary distribution and the passage times solve their equations", () => {
  for (const { rates } of draws("log-normal")) {
    const { stationary, firstPassage } = describeRates({ rates });
    for (const j of rates.keys()) {
      near(sum(rates.map((row, i) => stationary[i] * row[j])), 0);
      const drift = rates.map((row) => sum(row.map((rate, k) => rate * firstPassage[k][j])));
      near(
        drift.with(j, -1),
        rates.map(() => -1),
        1e-7,
      );
    }
  }
});

test("a reversible process neither oscillates nor produces entropy", () => {
  for (const { rates } of draws("reversible"))
    near(describeRates({ rates }), { oscillating: false, entropyProduction: 0 });
});

test("times follow the unit of time, however small the rates", () => {
  const { relaxationTime, timeScales, firstPassage } = describeRates({
    rates: [
      [0, 1e-9],
      [3e-9, 0],
    ],
  });
  near([relaxationTime, timeScales, firstPassage[0][1]], [0.25e9, [0.25e9], 1e9], 1e-3);
});

test("a process that is not strongly connected has no derived quantity", () => {
  const derived = describeRates({
    rates: [
      [0, 1, 0],
      [1, 0, 1],
      [0, 0, 0],
    ],
  });
  assert.equal(new Set(Object.values(derived)), new Set([null]));
});

test("a ratchet's parameters come back from its rates", () => {
  const rates = ratchetRates({ V: 1.5, r: 0.5, b: 2 });
  near(ratchetParameters(rates), { V: 1.5, r: 0.5, b: 2 });
  rates[0][2] = 0;
  assert.is(ratchetParameters(rates).V, null);
});

test.run();
