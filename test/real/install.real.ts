// Installs Podium as a user would, so it needs the npm registry. It installs what is committed.
import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { packageRoot } from "../../lib/system/paths.ts";
import { folderWith } from "../support.ts";

const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe", env: { ...process.env, PODIUM_DATA: "" } });

const clone = folderWith();
run(clone, "git", "clone", "--quiet", packageRoot, ".");

function works(specifier) {
  const cwd = folderWith({ "package.json": '{ "type": "module" }' });
  run(cwd, "npm", "install", specifier);
  const podium = (...args) => run(cwd, join(cwd, "node_modules/.bin/podium"), ...args);
  const installed = () => run(cwd, "find", "node_modules/podium-bench", "-newer", "package.json", "-type", "f");
  const before = installed();
  assert.match(podium("run", "anomaly-demo"), /z-score/);
  podium("new", "program", "mine.py");
  assert.is(JSON.parse(podium("run", "anomaly-demo", "mine.py", "--json")).results[0].sandboxed, true);
  podium("submit", "anomaly-demo", "mine.py", "--name", "mine");
  assert.match(podium("rank", "anomaly-demo"), /mine/);
  podium("verify", "anomaly-demo", "mine");
  podium("try", "jump-prior", "counting");
  podium("audit");
  for (const name of ["demand", "demand-ts.ts"]) podium("new", "kind", name);
  for (const task of ["demand", "demand-ts"]) assert.match(podium("run", task), /starter/);
  podium("plot", "anomaly-demo", "--out", "figure.pdf");
  podium("site", "--out", "public");
  assert.ok(existsSync(join(cwd, "public/index.html")));
  assert.match(podium("--get-yargs-completions", "podium", "su"), /^submit/m);
  assert.is(installed(), before);

  writeFileSync(
    join(cwd, "use.ts"),
    `import { scoreAnomalies, scoreEvents, scoreImputation, scoreRates } from "podium-bench";
     export const area: number | null = scoreAnomalies({ labels: [0, 1], scores: [1, 2], convention: "tab" })["auc-pr"];
     export const others = [scoreEvents, scoreImputation, scoreRates];
     // @ts-expect-error: the types know the conventions
     export const wrong = () => scoreAnomalies({ labels: [], scores: [], convention: "nope" });`,
  );
  run(cwd, join(packageRoot, "node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "use.ts");
  assert.is(
    run(cwd, process.execPath, "-e", 'import("./use.js").then(({ area }) => console.log(String(area)))'),
    "1\n",
  );
}

test("it works from npm pack, which holds no test or TypeScript source of its own", () => {
  run(clone, "npm", "ci");
  const printed = run(clone, "npm", "pack", "--json");
  const [{ filename, files }] = JSON.parse(printed.slice(printed.indexOf("[")));
  const unneeded = files.filter(
    ({ path }) => /^(test|scripts|\.)|^lib\/.*\.ts$/.test(path) && !/\/(starters|callers|task-code)\//.test(path),
  );
  assert.equal(unneeded, []);
  works(join(clone, filename));
});

test("it works from a git URL", () => works(`git+${pathToFileURL(clone)}`));

test.run();
