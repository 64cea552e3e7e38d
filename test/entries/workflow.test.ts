// The steps of .github/workflows/verify.yml, on a pull request in a local repository.
import { execFile, execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { parse } from "yaml";
import { rank, submit } from "../../lib/index.ts";
import { packageRoot } from "../../lib/system/paths.ts";
import { declaring, wheel, withIndex } from "../sandbox/index.ts";
import { folderWith, testWith } from "../support.ts";

const { steps } = parse(readFileSync(join(packageRoot, ".github/workflows/verify.yml"), "utf8")).jobs.verify;
const installs = ({ name }) => name?.startsWith("Install");
const SERIES = `value,label\n${Array.from({ length: 60 }, (_, at) => `${(at * at) % 17},${+(at % 20 > 16)}\n`).join("")}`;

const git = (...args) =>
  String(execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.org", ...args])).trim();

function commit(...paths) {
  git("add", ...paths);
  git("commit", "--quiet", "--message", "A change");
}

/** Merges the branch into its base as GitHub does, and runs the job in a fresh clone with an empty cache. */
async function job() {
  git("checkout", "--quiet", "--detach", "main");
  git("merge", "--quiet", "--no-ff", "--no-edit", "request");
  const cwd = folderWith();
  git("clone", "--quiet", ".", cwd);
  const env = {
    ...process.env,
    GITHUB_SHA: git("rev-parse", "HEAD"),
    RUNNER_TEMP: folderWith(),
    PODIUM_CACHE: folderWith(),
  };
  git("checkout", "--quiet", "request");
  let log = "";
  for (const { name, run } of steps.filter((step) => step.run && !installs(step))) {
    const ran = await promisify(execFile)("bash", ["-eo", "pipefail", "-c", run], { cwd, env }).catch((error) => error);
    log += ran.stdout + ran.stderr;
    if (ran.code) return { failed: name, log };
  }
  return { log };
}

testWith(
  "sandbox",
  "python",
  "uv",
  "git",
  "bash",
)("the workflow verifies an entry that declares a package", () =>
  withIndex({ ...wheel("sign", "1.0", { "sign.py": "SIGN = -1" }), "a.csv": SERIES }, async (server) => {
    assert.match(steps.find(installs).run, /pip install .*\buv\b/);
    process.chdir(
      folderWith({
        "bin/podium.js": `import(${JSON.stringify(join(packageRoot, "bin/podium.js"))});`,
        "tasks/t.yaml": `extends: anomaly-demo\nbaselines: []\ndatasets: [{ format: table, path: a.csv, url: "${server}/files/a.csv", label: label, train: 5 }]`,
        "leaderboards/anomaly-demo/standings.json": "stale, and none of this request's business",
        "p.py": `${declaring("sign")}import sign\ndetect = lambda train, test: sign.SIGN * test[:, 0]`,
      }),
    );
    git("init", "--quiet", "--initial-branch=main");
    commit("bin", "tasks", "leaderboards");
    git("checkout", "--quiet", "-b", "request");
    await submit("t", "p.py", { jobs: 1 });
    commit("leaderboards");
    const unranked = await job();
    assert.match(unranked.failed, /standings/, unranked.log);
    await rank("t");
    writeFileSync("bin/podium.js", "throw new Error('the code of a pull request must not run');");
    commit("leaderboards", "bin");
    const { failed, log } = await job();
    assert.is(failed, undefined, log);
    assert.match(log, /t: current.*t\/p: verified on all 1 cases/s);
  }),
);

test.run();
