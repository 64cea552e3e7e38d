import { gzipSync } from "node:zlib";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { jump } from "../../../lib/kinds/jump/index.ts";
import { toSample } from "../../../lib/kinds/jump/sample.ts";
import { near, refuses } from "../../support.ts";
import { casesOf } from "./cases.ts";

const ENTRY = {
  name: "flip",
  paths_file: "flip.csv.gz",
  n_paths: 5,
  times: [0, 1, 2],
  rate_matrix: [
    [-1, 1],
    [2, -2],
  ],
  initial_distribution: [1, 0],
};
const LABELS = "0,0,0\n0,0,1\n0,1,0\n1,1,1\n1,0,0\n";

function listed({ entry = {}, labels = LABELS, ...keys }) {
  const files = { "d/all.json": JSON.stringify([{ ...ENTRY, ...entry }]), "d/flip.csv.gz": gzipSync(labels) };
  return casesOf({ format: "manifest", path: "d/all.json", ...keys }, files);
}

test("consecutive batches are cases of their own, and the rest is reported", async () => {
  const cases = await listed({ batch: 2, stride: 2 });
  assert.equal(
    cases.map(({ id }) => id),
    ["flip-batch-01", "flip-batch-02"],
  );
  const { data, notes } = await jump.load(cases[1]);
  near(toSample(data), {
    shown: [
      { times: [0, 2], labels: [0, 0] },
      { times: [0, 2], labels: [1, 1] },
    ],
    truth: { rates: ENTRY.rate_matrix, initial: [1, 0] },
  });
  assert.match(notes[0], "the last 1 of 5 paths");
});

test("a process whose labels are not here is absent", async () => {
  near(await listed({ entry: { paths_file: "gone.csv" } }), [{ id: "flip", absent: true }]);
});

test("a bad manifest or file names its place", async () => {
  const cases = [
    [
      {
        entry: {
          rate_matrix: [
            [0, -1],
            [1, 0],
          ],
        },
      },
      /all.json: flip: rate_matrix: the rate from state 0 to state 1 is -1/,
    ],
    [{ entry: { times: [0, 2, 1] } }, /all.json: flip: times\[2\] is 1/],
    [{ entry: { n_paths: "five" } }, /all.json: \[0\].n_paths/],
    [{ entry: { n_paths: 6 } }, /flip.csv.gz: 5 rows of 3 labels, but its manifest lists 6 paths/],
    [{ batch: 6 }, /too few for a batch of 6/],
    [{ labels: LABELS.replace("0,1,0", "0,2,0") }, /flip.csv.gz:3 {2}column 2 is 2; labels run from 0 to 1/],
    [{ labels: LABELS.replace("0,1,0", "0,1") }, /flip.csv.gz:3 {2}this row has 2 cells/],
  ];
  for (const [change, message] of cases) await refuses(async () => jump.load((await listed(change))[0]), message);
});

test("a folder without a manifest, or without a table, is refused", async () => {
  const files = { "d/.keep": "" };
  await refuses(() => casesOf({ format: "manifest", path: "d" }, files), /d: expected one file, and it holds 0/);
  await refuses(
    () => casesOf({ format: "table", path: "d" }, files),
    /d: no CSV, TSV, Parquet, Arrow or \.xlsx file in it/,
  );
});

test.run();
