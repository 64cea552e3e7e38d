import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { packageRoot } from "../../lib/system/paths.ts";
import { folderWith, near, podium, testWith } from "../support.ts";

const scoresOf = ({ cases }) => Object.entries(cases).map(([id, { status, metrics }]) => [id, status, metrics]);

/** A workspace with a cache of its own, and a function that runs `p` on ten demo cases. */
function workspace(name, source) {
  const cwd = folderWith({ [name]: source });
  const env = { PODIUM_CACHE: join(cwd, "cache") };
  const args = ["run", "anomaly-demo", name, "--family", "ecg", "--json"];
  const run = async (...more) => {
    const { code, stderr, json } = await podium([...args, ...more], { cwd, env });
    return { code, stderr, ...json().results[0] };
  };
  return { cwd, env, args, run };
}

testWith("sandbox", "python")(
  "one worker and two give identical scores, even for a program that keeps state",
  async () => {
    const programs = {
      "p.py":
        "import numpy as np\nseen = []\ndef detect(train, test):\n    seen.append(1)\n    return np.roll(test[:, 0], 9 * len(seen)) + np.random.rand(len(test))",
      "p.ts":
        "let seen = 0;\nexport function detect(_train, test) {\n  seen += 9;\n  return test.map((_, i) => test[(i + seen) % test.length][0] + Math.random());\n}",
    };
    for (const [name, source] of Object.entries(programs)) {
      const { run } = workspace(name, source);
      const [one, two] = [await run("--jobs", "1"), await run("--jobs", "2", "--no-cache")];
      assert.equal([one.code, two.reused], [0, 0]);
      assert.equal(scoresOf(two), scoresOf(one));
    }
  },
);

testWith("sandbox")("the cache answers only for the same program, settings, seed and sandbox mode", async () => {
  const source =
    "export const detect = (_train, test, { noise = 1 }) => test.map((row) => row[0] + noise * Math.random());";
  const { cwd, run } = workspace("p.ts", source);
  const first = await run();
  const again = await run();
  assert.equal([first.reused, again.reused, again.cases], [0, 10, first.cases]);
  const seeded = await run("--seeds", "2");
  assert.is(seeded.reused, 10);
  assert.is.not(seeded.bySeed[1]["vus-pr"], first.overall["vus-pr"]);
  near(seeded.overall["vus-pr"], (first.overall["vus-pr"] + seeded.bySeed[1]["vus-pr"]) / 2);
  assert.is((await run("--param", "noise=.5")).reused, 0);
  assert.is((await run("--no-sandbox")).reused, 0);
  writeFileSync(join(cwd, "p.ts"), source.replace("+", "-"));
  assert.is((await run()).reused, 0);
});

testWith("sandbox")(
  "an error takes the worst value; a timeout leaves the run incomplete and is not cached",
  async () => {
    const source = `export function detect(train, test, { fault }) {
    if (train[0].length > 1) { if (fault === "throw") throw new Error("no"); while (true) {} }
    return test.map((row) => row[0]);
  }`;
    const { run } = workspace("p.ts", source);
    const thrown = await run("--param", "fault=throw");
    const values = Object.values(thrown.cases).map(({ metrics }) => metrics["vus-pr"]);
    assert.equal(
      [thrown.code, thrown.cases["ecg-cross-channel-1"].status, thrown.cases["ecg-cross-channel-1"].metrics["vus-pr"]],
      [1, "error", 0],
    );
    near(thrown.overall["vus-pr"], values.reduce((a, b) => a + b) / 10);
    assert.match(thrown.stderr, /failed 1 of 10 cases:\n\[error\] ecg-cross-channel-1\np.ts threw Error: no/);
    await run("--timeout", "1");
    const late = await run("--timeout", "1");
    assert.equal(
      [late.code, late.reused, late.rank, late.overall["vus-pr"], late.cases["ecg-cross-channel-1"].status],
      [1, 9, null, null, "timeout"],
    );
  },
);

testWith("sandbox")("a killed run resumes where it stopped", async () => {
  const source =
    "export function detect(_train, test) { for (const end = Date.now() + 150; Date.now() < end; ); return test.map((row) => row[0]); }";
  const { cwd, env, args, run } = workspace("p.ts", source);
  const child = spawn(process.execPath, [join(packageRoot, "bin/podium.js"), ...args, "--jobs", "1"], {
    cwd,
    env: { ...process.env, ...env },
  });
  const results = join(env.PODIUM_CACHE, "results");
  const stored = () => (existsSync(results) ? readdirSync(results).filter((name) => name !== ".drafts") : []);
  while (child.exitCode === null && stored().length < 3) await sleep(10);
  child.kill("SIGKILL");
  await once(child, "close");
  const resumed = await run();
  assert.ok(resumed.reused >= 2 && resumed.reused < 10, `reused ${resumed.reused}`);
  assert.ok(Object.values(resumed.cases).every(({ seconds }) => seconds > 0.14));
  for (const name of stored()) writeFileSync(join(results, name), "damaged");
  const redone = await run();
  assert.equal([redone.reused, scoresOf(redone)], [0, scoresOf(resumed)]);
});

test("bad usage is a message and status 2, with no stack trace", async () => {
  const usages = [
    [["run", "anomaly-dem"], /did you mean "anomaly-demo"/],
    [["run", "anomaly-demo", "nope.py"], /nope.py: no such file/],
    [["run", "anomaly-demo", "--family", "ecgg"], /did you mean "ecg"/],
    [["run", "anomaly-demo", "--jobs", "0"], /--jobs takes a whole number/],
    [["run", "anomaly-demo", "--param", "x"], /name=value/],
    [["run", "anomaly-demo", "--nonsense"], /Unknown argument/],
  ];
  for (const [args, message] of usages) {
    const { code, stdout, stderr } = await podium(args);
    assert.equal([code, stdout], [2, ""]);
    assert.match(stderr, message);
    assert.not.match(stderr, /\n\s+at /);
  }
});

test.run();
