import { readdirSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { evenGrid, simulate } from "../../../lib/kinds/jump/simulate.ts";
import { distributionProblem, ratesProblem } from "../../../lib/metrics/jump/rates.ts";
import { seeded } from "../../../lib/system/random.ts";
import { estimateMjpParameters as champion } from "../../../tasks/jump/programs/champion.ts";
import { estimateMjpParameters as logarithm } from "../../../tasks/jump/programs/matrix-logarithm.ts";
import { near } from "../../support.ts";

const onGrid = (paths, states, step = 1) => [
  paths.map((labels) => labels.map((_, at) => at * step)),
  paths,
  paths.map(({ length }) => length),
  states,
];

test("the matrix logarithm of two states has its closed form", () => {
  const paths = [
    [0, 0],
    [0, 0],
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ];
  const total = -Math.log(1 - 1 / 4 - 1 / 2) / 0.5;
  near(logarithm(...onGrid(paths, 2, 0.5))[0], [
    [0, total / 3],
    [(2 * total) / 3, 0],
  ]);
});

test("the champion sees through wrong labels, in any unit of time", () => {
  const rates = [
    [-0.5, 0.5, 0],
    [0, -1, 1],
    [0.3, 0.2, -0.5],
  ];
  const random = seeded(1);
  const paths = Array.from(
    { length: 200 },
    () => simulate({ rates, initial: [1, 0, 0] }, evenGrid(10), 0.1, random).labels,
  );
  const estimate = (unit) =>
    champion(...onGrid(paths, 3, (unit * 10) / 99))[0].map((row) => row.map((rate) => rate * unit));
  near(
    estimate(1),
    rates.map((row, i) => row.with(i, 0)),
    0.1,
  );
  near(estimate(1e6), estimate(1), 1e-6);
});

const AWKWARD = {
  "single snapshots": onGrid([[0], [1]], 2),
  "no change of label": onGrid(
    [
      [0, 0, 0],
      [0, 0, 0],
    ],
    3,
  ),
  "labels that alternate": onGrid([[0, 1, 0, 1, 0, 1]], 2),
  "independent labels": onGrid([[0, 0, 1, 1, 0]], 2),
  "an absorbing state": onGrid(
    [
      [0, 1, 1],
      [0, 0, 1],
    ],
    2,
    1e9,
  ),
};

const folder = new URL("../../../tasks/jump/programs/", import.meta.url);
for (const name of readdirSync(folder).filter((each) => each.endsWith(".ts"))) {
  test(`${name} gives a valid process for awkward data`, async () => {
    const { estimateMjpParameters } = await import(new URL(name, folder).href);
    for (const [what, args] of Object.entries(AWKWARD)) {
      const [rates, initial] = estimateMjpParameters(...args);
      assert.is(ratesProblem(rates) ?? distributionProblem(initial, args[3]), undefined, what);
    }
  });
}

test.run();
