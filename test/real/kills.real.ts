import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { readAttempts } from "../../lib/evolve/folder.ts";
import { seeded } from "../../lib/system/random.ts";
import { detector, fenced, withModel } from "../evolve/scripted.ts";
import {
  copyOf,
  downloading,
  EVOLVE,
  figures,
  note,
  pinned,
  REPLACE,
  SEARCH,
  STANDINGS,
  SUBMIT,
  trial,
} from "../faults/scenes.ts";
import { interrupt, LOOPS, looping, noProcessLeft, scoresIn, workspace } from "../faults/trouble.ts";

const { FAULTS_SEED = "1" } = process.env;

/**
 * In each round, a copy of `base` has the command killed several times running, by turns at a change to a file and at
 * a moment in time. It must be sound after each kill, and the next whole command must end as an undisturbed one does.
 */
async function killed(base, line, outcome, { rounds = 3, kills = 4, sound = () => {} } = {}) {
  const random = seeded(Number(FAULTS_SEED));
  const calm = copyOf(base);
  const began = performance.now();
  const whole = calm.start(line, { killAt: Infinity });
  const { code, stdout, stderr } = await whole.ended;
  const [ms, changes] = [performance.now() - began, whole.changes()];
  assert.is(code, 0, stderr);
  const expected = await outcome(calm, stdout);
  let landed = 0;
  for (let round = 0; round < rounds; round++) {
    const space = copyOf(base);
    for (let kill = 0; kill < kills; kill++) {
      const timed = kill % 2 === 1;
      // Later commands have less left to do.
      const killAt = timed ? undefined : Math.ceil((random() * changes) / (kill + 1));
      const { child, ended } = space.start(line, { killAt });
      const timer = timed && setTimeout(() => child.kill("SIGKILL"), ms * (0.3 + 0.6 * random()));
      const end = await ended;
      clearTimeout(timer);
      if (end.signal) landed++;
      else assert.is(end.code, 0, end.stderr);
      await noProcessLeft(space);
      space.ageLocks();
      await sound(space);
      assert.ok(space.leftovers().filter((path) => /^temp\/[^/]+$/.test(path)).length <= 2, "copies pile up");
    }
    assert.equal(await outcome(space, await space.ok(line)), expected);
    assert.equal(space.leftovers(), []);
  }
  assert.ok(landed >= rounds);
  note(`${landed} kills of ${line}`);
}

for (const program of ["high.ts --jobs 2", "high.py --jobs 1", "high.py --no-sandbox --jobs 1"])
  trial(`kill: run ${program}`, () => killed(workspace(), `run tiny ${program} --json`, (_, json) => scoresIn(json)));

trial("kill: submit leaves the old entry or the new one", async () => {
  const base = workspace();
  await base.ok(REPLACE);
  const fresh = await figures(base);
  await base.ok(`${SUBMIT} --replace`);
  const allowed = [fresh, await figures(base)].map((each) => JSON.stringify(each));
  const sound = async (space) => assert.ok(allowed.includes(JSON.stringify(await figures(space))));
  await killed(base, REPLACE, figures, { sound, rounds: 4 });
});

trial("kill: rank and site", async () => {
  const base = workspace();
  await base.ok(SUBMIT);
  await base.ok("rank tiny");
  await base.ok("submit tiny low.ts --jobs 1");
  await killed(base, "rank tiny", (space) => space.read(STANDINGS), {
    sound: (space) => JSON.parse(space.read(STANDINGS)),
  });
  await killed(base, "site tiny --out public", (space) => space.read("public/.podium-site.json"), { rounds: 1 });
});

trial("kill: data, as it downloads, parses and locks", () =>
  downloading((base) => killed(base, "data tiny --fetch --lock --jobs 1", pinned, { rounds: 4 })),
);

trial("kill: evolve keeps every reply that it stored", () => {
  const stored = new Map();
  const attempts = (space) => readAttempts(join(space.work, "out"));
  function sound(space) {
    const replies = attempts(space).map(({ reply }) => reply);
    for (const [at, reply] of (stored.get(space) ?? []).entries()) assert.equal(replies[at], reply);
    stored.set(space, replies);
  }
  function outcome(space) {
    sound(space);
    return [space.read("out/best.ts"), attempts(space).map(({ verdict }) => [verdict.status, verdict.score])];
  }
  // The best program so far is in the prompt, so the script need not count calls.
  const better = ({ text }) => fenced(detector([0.3, 0.6, 1].find((skill) => skill > bestSkill(text)) ?? 1));
  const bestSkill = (text) => Math.max(...[...text.matchAll(/skill = ([\d.]+)/g)].map(([, skill]) => Number(skill)));
  return withModel(better, () => killed(workspace(SEARCH), EVOLVE, outcome, { sound }));
});

for (const program of Object.keys(LOOPS)) {
  for (const mode of ["", " --no-sandbox"]) {
    trial(`signal: ${program}${mode}`, async () => {
      const space = workspace(LOOPS);
      const line = `run tiny ${program}${mode}`;
      await interrupt(space, line, "SIGINT", { group: true });
      for (const signal of ["SIGTERM", "SIGKILL"]) await interrupt(space, line, signal);
      // Were an interrupted case cached, this would not be a timeout.
      const { stdout } = await space.run(`${line} --timeout 0.2 --jobs 1 --json`);
      assert.equal(
        scoresIn(stdout).map(([, status]) => status),
        ["timeout", "timeout"],
      );
      assert.equal(space.leftovers(), []);
    });
  }
}

trial("signal: a program that the system kills leaves its case open", async () => {
  for (const program of Object.keys(LOOPS)) {
    const space = workspace(LOOPS);
    const { ended } = space.start(`run tiny ${program} --case a --json`);
    process.kill(await looping(space), "SIGKILL");
    assert.equal(scoresIn((await ended).stdout), [["a", "memory", {}]]);
  }
});

test.run();
