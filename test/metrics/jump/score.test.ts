import { test } from "uvu";
import * as assert from "uvu/assert";
import { scoreRateBatches, scoreRates } from "../../../lib/index.ts";
import { near, refuses } from "../../support.ts";

const truth = [
  [-1, 1],
  [3, -3],
];

test("takes typed rows, and ignores the diagonal", () => {
  const estimate = [Float64Array.of(Number.NaN, 2), Float32Array.of(4, 7)];
  near(scoreRates({ truth, estimate }), { "rate-rmse": 1 });
  assert.equal(Object.keys(scoreRates({ truth, estimate })), ["rate-rmse"]);
});

test("an enormous rate has a finite error", () => {
  near(
    scoreRates({
      truth,
      estimate: [
        [0, 1e300],
        [1e300, 0],
      ],
    })["rate-rmse"] / 1e300,
    1,
  );
});

test("from a stationary start only the transition loss sees a wrong time scale", () => {
  const data = {
    initial: { estimate: [0.75, 0.25] },
    times: [0, 0.1],
    paths: [
      [0, 0],
      [0, 0],
      [0, 0],
      [1, 1],
    ],
  };
  const [right, fast] = [
    truth,
    [
      [0, 2],
      [6, 0],
    ],
  ].map((estimate) => scoreRates({ ...data, estimate }));
  near([right["hellinger-paths"], fast["hellinger-paths"]], [0, 0]);
  const stays = (share) => Math.log(share + (1 - share) * Math.exp(-0.4));
  near(right["transition-loss"], -(3 * stays(0.75) + stays(0.25)) / 4);
  assert.ok(fast["transition-loss"] > right["transition-loss"] + 0.05);
});

test("errors of opposite sign cancel in the mean matrix, and not in the mean error", () => {
  const scores = scoreRateBatches({
    truth,
    estimates: [
      [
        [0, 2],
        [4, 0],
      ],
      [
        [0, 0],
        [2, 0],
      ],
    ],
  });
  near(scores, { "rate-rmse": 1, "rate-rmse-sd": 0, "rate-rmse-of-mean": 0 });
});

test("bad input names its place", async () => {
  const cases = [
    [
      {
        estimate: [
          [0, 1],
          [-2, 0],
        ],
      },
      /^estimate: the rate from state 1 to state 0 is -2/,
    ],
    [
      {
        truth: [
          [0, Number.NaN],
          [1, 0],
        ],
      },
      /^truth: the rate from state 0 to state 1 is NaN/,
    ],
    [{ estimate: [[0, 1], [2]] }, /^estimate: row 1 has 1 rates, and there are 2 rows/],
    [
      {
        estimate: [
          [0, 1, 1],
          [1, 0, 1],
          [1, 1, 0],
        ],
      },
      /^estimate: it has 3 states, not 2/,
    ],
    [{ estimate: undefined }, /^estimate: a rate matrix has 2 to 200 rows, not 0/],
    [{ truth: undefined }, /nothing to compare with/],
    [{ initial: { estimate: [0.5, 0.6] } }, /^initial.estimate: the probabilities sum to 1.1/],
    [{ initial: { truth: [1.5, -0.5] } }, /^initial.truth: the probability of state 1 is -0.5/],
    [{ times: [0, 2, 1] }, /^times\[2\] is 1; times must increase/],
    [{ paths: [[0, 1]] }, /"times" must give/],
    [{ times: [0, 1], paths: [[0, 1], [0]] }, /^paths\[1\] has 1 labels for 2 times/],
    [{ times: [0, 1], paths: [[0, 2]] }, /^paths\[0\]\[1\] is 2; labels run from 0 to 1/],
  ];
  for (const [input, message] of cases) await refuses(() => scoreRates({ truth, estimate: truth, ...input }), message);
  await refuses(
    () =>
      scoreRateBatches({
        truth,
        estimates: [
          truth,
          [
            [0, -1],
            [1, 0],
          ],
        ],
      }),
    /^estimates\[1\]: the rate/,
  );
});

test.run();
