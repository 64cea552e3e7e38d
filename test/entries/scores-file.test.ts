import { test } from "uvu";
import * as assert from "uvu/assert";
import { readScores, writeScores } from "../../lib/entries/scores-file.ts";

test("text that a spreadsheet would run is stored as text, and reads back unchanged", () => {
  const ids = ["=1+1", "-cmd", "'quoted", "@x", "plain"];
  const text = writeScores(ids.map((id) => ({ case: id, family: "+f", seed: 0, status: "ok", metrics: { mae: -1 } })));
  assert.not.match(text, /(^|,)([=+@]|-c)/m);
  const rows = readScores("scores.csv", text, true);
  assert.equal(
    rows.map((row) => [row.case, row.family, row.metrics.mae]),
    ids.map((id) => [id, "+f", -1]),
  );
});

test.run();
