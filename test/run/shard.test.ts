import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { run } from "../../lib/api/run.ts";
import { folderWith, podium, refuses } from "../support.ts";

test("shards cover each case once, and their merged caches answer the whole run", async () => {
  const series = (end) => `value,label\n1,0\n2,0\n9,1\n${end},0\n`;
  const cwd = folderWith({
    "t.yaml": "extends: anomaly-demo\ndatasets: [{ format: table, path: set, label: label, train: 1 }]\n",
    ...Object.fromEntries(["a", "b", "c"].map((name, at) => [`set/${name}.csv`, series(at)])),
  });
  const runIn = (cache, ...flags) =>
    podium(["run", "t.yaml", "z-score", "--json", "--jobs", "1", ...flags], { cwd, env: { PODIUM_CACHE: cache } });
  const merged = folderWith();
  const parts = [];
  for (const shard of ["1/2", "2/2"]) {
    const cache = folderWith();
    parts.push((await runIn(cache, "--shard", shard)).json().results[0].cases);
    cpSync(join(cache, "results"), join(merged, "results"), { recursive: true });
  }
  assert.equal(parts.map(Object.keys), [["a", "c"], ["b"]]);
  // Equal times show that nothing ran again.
  assert.equal((await runIn(merged)).json().results[0].cases, Object.assign({}, ...parts));
  const empty = await runIn(merged, "--shard", "4/4");
  assert.equal([empty.code, empty.json().results], [0, []]);
});

test("refuses a shard that does not exist", async () => {
  for (const text of ["0/2", "3/2", "1", "1/0", "a/b"])
    await refuses(() => run("anomaly-demo", [], { shard: text }), /--shard takes i\/n/);
});

test.run();
