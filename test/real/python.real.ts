// Installs the Python package as a user would, so it needs PyPI and the npm registry. It installs what is committed.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { readBytes } from "../../lib/data/find/files.ts";
import { createFinder } from "../../lib/data/find/finder.ts";
import { packageRoot } from "../../lib/system/paths.ts";
import { listCases } from "../../lib/task/cases.ts";
import { loadTask } from "../../lib/task/task.ts";
import { pythonWith } from "../../scripts/python.ts";
import { folderWith, near } from "../support.ts";

const { PODIUM_PYTHON: _python, PYTHONPATH: _path, ...inherited } = process.env;
const run = (cwd, env, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe", env: { ...inherited, ...env } });

const clone = folderWith();
run(clone, {}, "git", "clone", "--quiet", packageRoot, ".");

/** An empty environment. What is run in it finds Node, bubblewrap and prlimit, but neither npm nor another Python. */
function emptyEnvironment() {
  const [cwd, tools] = [folderWith(), folderWith()];
  run(cwd, {}, "python3", "-m", "venv", ".venv");
  for (const tool of ["node", "bwrap", "prlimit"])
    symlinkSync(run(cwd, {}, "sh", "-c", `command -v ${tool}`).trim(), join(tools, tool));
  const bin = join(cwd, ".venv/bin");
  const inside = (command, ...args) => run(cwd, { PATH: tools, PODIUM_DATA: "" }, join(bin, command), ...args);
  return { cwd, inside, pipWithNpm: (...args) => run(clone, {}, join(bin, "pip"), ...args) };
}

function works({ cwd, inside }) {
  inside("podium", "new", "program", "mine.py");
  const [result] = JSON.parse(inside("podium", "run", "anomaly-demo", "mine.py", "--json")).results;
  assert.is(result.sandboxed, true);
  const script = `import podium_bench as podium, mine
print(podium.get_metrics([1, 2], [0, 1])["AUC-PR"], podium.run("anomaly-demo", mine.detect).overall["vus-pr"])`;
  near(inside("python", "-c", script).split(" ").map(Number), [1, result.overall["vus-pr"]]);
  assert.ok(
    existsSync(
      join(
        cwd,
        inside("python", "-c", "import os, podium_bench as p; print(os.path.relpath(p.__path__[0]))").trim(),
        "py.typed",
      ),
    ),
  );
}

test("the wheel needs no npm, and has all that the commands need", () => {
  const environment = emptyEnvironment();
  const { cwd, inside, pipWithNpm } = environment;
  const wheels = folderWith();
  pipWithNpm("wheel", "--no-deps", "--wheel-dir", wheels, ".");
  assert.is(run(clone, {}, "git", "status", "--short", "--ignored").replace(/.*__pycache__.*\n/g, ""), "");
  const [wheel] = readdirSync(wheels);
  assert.match(wheel, /-py3-none-any\.whl$/);
  inside("pip", "install", join(wheels, wheel));
  works(environment);

  // Each dependency that the build does not bundle must load from where it was installed.
  const root = inside("python", "-c", "import podium_launcher; print(podium_launcher.ROOT)").trim();
  const { dependencies } = JSON.parse(readFileSync(join(clone, "package.json"), "utf8"));
  const imports = readdirSync(join(root, "dist"), { recursive: true })
    .filter((name) => name.endsWith(".js"))
    .flatMap((name) => [
      ...readFileSync(join(root, "dist", name), "utf8").matchAll(/(?:from |import\()"([@\w][^":]*)"/g),
    ])
    .map(([, name]) => name)
    .filter((name) => Object.keys(dependencies).some((each) => name === each || name.startsWith(`${each}/`)));
  assert.ok(imports.includes("openai") && imports.includes("piscina"));
  const loading = `for (const name of ${JSON.stringify([...new Set(imports)])}) await import(name);`;
  run(root, {}, process.execPath, "--input-type=module", "-e", loading);

  const podium = (...args) => inside("podium", ...args);
  podium("submit", "anomaly-demo", "mine.py", "--name", "mine");
  podium("verify", "anomaly-demo", "mine");
  assert.match(podium("rank", "anomaly-demo"), /mine/);
  podium("new", "program", "mine.ts");
  podium("try", "anomaly-demo", "mine.ts");
  podium("audit");
  podium("site", "anomaly-demo", "--out", "public");
  assert.ok(existsSync(join(cwd, "public/index.html")));
  podium("apply", "z-score", join(clone, "test/data/pandas/snappy.parquet"), "--train", "10", "--out", "out.parquet");
  assert.ok(existsSync(join(cwd, "out.parquet")));
});

for (const [name, specifier] of Object.entries({ "a checkout": ".", "a git URL": `git+${pathToFileURL(clone)}` })) {
  test(`it installs from ${name}`, () => {
    const environment = emptyEnvironment();
    environment.pipWithNpm("install", specifier);
    works(environment);
  });
}

test("TSB-AD's own script gives the same figures with its import changed", async () => {
  const packages = ["numpy", "pandas", "scikit-learn", "statsmodels", "matplotlib"];
  const python = pythonWith(".venv/tsb-ad", ["statsmodels", "matplotlib", "TSB_AD"], packages, [
    "--no-deps",
    "TSB-AD==1.5",
  ]);
  const cases = await listCases(loadTask("tsb-ad-u"), createFinder("."));
  const [file] = cases.find(({ family, absent }) => family === "NAB" && !absent).files;
  const name = file.name.split("/").at(-1);
  const cwd = folderWith({ [name]: await readBytes(file) });
  const figuresOf = (...args) =>
    JSON.parse(
      run(
        cwd,
        { PYTHONPATH: join(packageRoot, "python") },
        python,
        join(packageRoot, "test/peers/tsb_ad_main.py"),
        name,
        ...args,
      )
        .trim()
        .split("\n")
        .at(-1),
    );
  const [theirs, ours] = [figuresOf(), figuresOf("podium_bench")];
  assert.is(Object.keys(theirs).length, 9);
  assert.equal(Object.keys(ours), Object.keys(theirs));
  near(ours, theirs);
});

test.run();
