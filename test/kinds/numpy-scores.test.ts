// `podium score` and `import` on arrays as NumPy and pandas save them.
import { zipSync } from "fflate";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { readColumns } from "../../lib/kinds/anomaly/labels.ts";
import { kindNamed } from "../../lib/kinds/registry.ts";
import { fileWith, near, refuses } from "../support.ts";

function npy(values) {
  const shape = Array.isArray(values[0]) ? [values.length, values[0].length] : [values.length];
  const header = `{'descr': '<f8', 'fortran_order': False, 'shape': (${shape},), }`.padEnd(117);
  return Buffer.concat([
    Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}\n`, "latin1"),
    Buffer.from(Float64Array.from(values.flat()).buffer),
  ]);
}
const npz = (arrays) =>
  fileWith(
    "a.npz",
    zipSync(Object.fromEntries(Object.entries(arrays).map(([name, values]) => [`${name}.npy`, npy(values)]))),
  );
const score = async (kind, file, options) =>
  (await kindNamed(kind).scoreFile(file, { columns: {}, ...options })).metrics;

test("anomaly scores come from an .npz, a matrix, or two files", async () => {
  const [labels, scores] = [
    [0, 0, 1, 1],
    [1, 3, 2, 4],
  ];
  const options = { convention: "tsb-ad", metrics: ["auc-roc"] };
  for (const [file, more] of [
    [npz({ labels, scores }), {}],
    [fileWith("a.npy", npy(labels.map((label, at) => [label, scores[at]]))), { columns: { label: "1", score: "2" } }],
    [fileWith("a.npy", npy(scores)), { truth: fileWith("b.npy", npy(labels)) }],
    [
      fileWith("a.npy", npy(scores)),
      { truth: fileWith("b.csv", "x,label\n1,ok\n1,ok\n1,bad\n1,bad\n"), anomalous: ["bad"] },
    ],
  ])
    near(await score("anomaly", file, { ...options, ...more }), { "auc-roc": 0.75 });
  await refuses(
    () => score("anomaly", npz({ labels, scores: [1] }), options),
    /"labels" has the shape \(4\), but "scores"/,
  );
});

test("the other kinds take an .npz whose first axis is the series, the sequence or the state", async () => {
  const cells = npz({
    truth: [
      [1, 1],
      [1, 1],
    ],
    prediction: [
      [2, 2],
      [8, 0],
    ],
    mask: [
      [1, 1],
      [1, 0],
    ],
  });
  near(await score("imputation", cells), { mae: 3 });
  near(await score("imputation", cells, { convention: "per-series" }), { mae: 4 });
  const events = npz({
    true_dt: [
      [1, 1],
      [1, 1],
    ],
    pred_dt: [
      [1, 1],
      [3, 3],
    ],
    true_mark: [
      [0, 0],
      [0, 0],
    ],
    pred_mark: [
      [0, 0],
      [0, 0],
    ],
  });
  near(await score("events", events, { marks: 1 }), { "rmse-dt": 1 });
  near(
    await score(
      "jump",
      npz({
        truth: [
          [0, 1],
          [1, 0],
        ],
        estimate: [
          [0, 3],
          [3, 0],
        ],
      }),
    ),
    { "rate-rmse": 2 },
  );
});

test("a series of scores is read with or without pandas' header and index", async () => {
  for (const text of [",0\n0,0\n1,0.5\n", "0\n0.0\n0.5\n", "0\n0.5\n", "mine\n0\n0.5\n"])
    assert.equal([...(await readColumns(fileWith("a.csv", text), ["score"], {}, 2)).score.cells], [0, 0.5], text);
});

test.run();
