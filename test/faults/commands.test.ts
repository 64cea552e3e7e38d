// A few of the faults in test/real/faults.real.ts.
import { statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { below, seeded } from "../../lib/system/random.ts";
import { testWith } from "../support.ts";
import { interrupt, LOOPS, noProcessLeft, series, workspace } from "./trouble.ts";

testWith("sandbox")("a killed run leaves nothing behind, and a changed file gets no cached score", async () => {
  const space = workspace();
  const file = join(space.work, "series/a.csv");
  utimesSync(file, 1, 1);
  const { signal } = await space.run("run tiny high.ts --jobs 1", { killAt: 4 + below(seeded(1), 8) });
  assert.is(signal, "SIGKILL");
  assert.ok(space.leftovers().length > 0);
  await noProcessLeft(space);
  const before = await space.scores();
  assert.equal(space.leftovers(), []);
  // The same file, size and time, with the labels of the first anomaly gone.
  const { size } = statSync(file);
  writeFileSync(
    file,
    series(1).replace(/(,1\n.*){8}/, (rows) => rows.replaceAll(",1", ",0")),
  );
  utimesSync(file, 1, 1);
  assert.is(statSync(file).size, size);
  const after = await space.scores();
  assert.not.equal(after[0], before[0]);
  assert.equal(after[1], before[1]);
});

for (const program of Object.keys(LOOPS)) {
  // The sandbox stands for Linux here, whose /proc shows the processes.
  testWith("sandbox", "python")(`${program} ends with Podium even outside the sandbox`, () =>
    interrupt(workspace(LOOPS), `run tiny ${program} --no-sandbox`, "SIGKILL"),
  );
}

testWith("prlimit")("a file that cannot be written in full replaces nothing", async () => {
  const space = workspace();
  await space.ok("rank anomaly-demo");
  const standings = space.read("leaderboards/anomaly-demo/standings.json");
  // Like a disk that fills, this limit lets part of a write through.
  const { code, stderr } = await space.run("rank anomaly-demo", { under: ["prlimit", "--fsize=100"] });
  assert.equal([code, /^cannot write .*standings\.json: EFBIG/.test(stderr)], [2, true], stderr);
  assert.equal([space.read("leaderboards/anomaly-demo/standings.json"), space.leftovers()], [standings, []]);
});

test.run();
