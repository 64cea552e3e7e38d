// A stranger's entry or archive, through the commands that a maintainer runs on it.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { programDigest } from "../../lib/sandbox/program.ts";
import { series, taskOn, workspace } from "../faults/trouble.ts";
import { testWith } from "../support.ts";

const SECRET = "the-maintainers-secret";
const BOARD = "leaderboards/tiny";
const base = workspace({ "secret.py": `# ${SECRET}\n`, "secret.ts": `throw "${SECRET}";\n` });

async function submitted() {
  if (!existsSync(join(base.work, BOARD)))
    for (const line of ["submit tiny high.py --name x --jobs 1", "rank tiny"]) await base.ok(line);
  const space = workspace();
  cpSync(base.root, space.root, { recursive: true });
  return { ...space, entry: join(space.work, BOARD, "entries/x") };
}

function editJson(path, change) {
  const value = JSON.parse(readFileSync(path, "utf8"));
  change(value);
  writeFileSync(path, JSON.stringify(value));
}

/** Puts in another program, with the digest that goes with it. */
function swapProgram({ entry }, main, source, params = {}) {
  writeFileSync(join(entry, "source", main), source);
  const digest = programDigest({ main, files: { [main]: source }, params });
  editJson(join(entry, "entry.json"), (info) => (info.program = { main, files: [main], params, digest }));
}

const listing =
  (name) =>
  ({ entry, work }) =>
    editJson(join(entry, "entry.json"), ({ program }) => program.files.push(name(work)));

function replaced(name, make) {
  return ({ entry, work }) => {
    rmSync(join(entry, name), { recursive: true });
    make(join(entry, name), work);
  };
}

const TRICKS = {
  "a source that is a link": [
    replaced("source/high.py", (path, work) => symlinkSync(join(work, "secret.py"), path)),
    /symbolic link/,
  ],
  "a source folder that is a link": [replaced("source", (path, work) => symlinkSync(work, path)), /symbolic link/],
  "scores that are a pipe": [replaced("scores.csv", (path) => execFileSync("mkfifo", [path])), /not a file/],
  "an include above the entry": [listing(() => "../../../../../secret.py"), /not a plain path/],
  "an include by its whole path": [listing((work) => join(work, "secret.py")), /not a plain path/],
  "a huge source": [({ entry }) => truncateSync(join(entry, "source/high.py"), 2 ** 32), /over the limit/],
  "a setting that names a file to read": [
    (space) =>
      swapProgram(space, "p.py", "def detect(train, test, path):\n    raise Exception(open(path).read())\n", {
        path: join(space.work, "secret.py"),
      }),
    /FileNotFoundError/,
  ],
  "a module that writes as it loads": [
    (space) => swapProgram(space, "numpy.py", `open(${JSON.stringify(join(space.root, "ran"))}, "w")\n`),
    /FileNotFoundError/,
  ],
  "an import of the maintainer's file": [
    (space) =>
      swapProgram(
        space,
        "p.ts",
        `import ${JSON.stringify(join(space.work, "secret.ts"))};\nexport function detect() {}\n`,
      ),
    /cannot import/,
  ],
  "a source that nests without end": [(space) => swapProgram(space, "p.ts", "(".repeat(100_000)), /p\.ts/],
  "a source that is slow to parse": [
    (space) => swapProgram(space, "p.ts", `const f = ${"<T>(a = ".repeat(60)}1${")".repeat(60)};\n`),
    /p\.ts: not parsed within/,
  ],
};

for (const [trick, [arrange, pattern]] of Object.entries(TRICKS)) {
  testWith("sandbox", "python")(trick, async () => {
    const space = await submitted();
    arrange(space);
    // Not even the maintainer's own opt-out may apply.
    const options = { env: { PODIUM_SANDBOX: "off" }, under: ["timeout", "120"] };
    const ends = [];
    for (const line of ["verify tiny --jobs 1", "rank tiny", "site tiny --out public"])
      ends.push(await space.run(line, options));
    assert.is(ends[0].code, 1, ends[0].stderr);
    assert.match(ends[0].stdout + ends[0].stderr, pattern, ends[0].stdout + ends[0].stderr);
    const pages = space.paths().filter((path) => /public\/.*\.(html|json|py|ts)$/.test(path));
    const texts = [
      ...ends.map(({ stdout, stderr }) => stdout + stderr),
      ...pages.map((path) => readFileSync(join(space.root, path), "utf8")),
    ];
    assert.not(texts.some((text) => text.includes(SECRET)));
    assert.not(existsSync(join(space.root, "ran")));
  });
}

const outside = (space, folder) => space.paths().filter((path) => /escape/.test(path) && !path.startsWith(folder));

testWith("sandbox", "python")("no name in an entry or in the standings leads out of its folder", async () => {
  const space = await submitted();
  await space.ok("submit tiny high.py --name ../../../escape --jobs 1");
  await space.ok("rank tiny");
  assert.equal(outside(space, `work/${BOARD}/entries/`), []);
  rmSync(join(space.work, BOARD, "entries"), { recursive: true });
  editJson(join(space.work, BOARD, "standings.json"), ({ task, boards }) => {
    task.id = task.kind = boards[0].id = "../../../escape";
    for (const row of boards[0].rows) Object.assign(row, { id: "../../../../escape", entry: undefined });
  });
  await space.run("site tiny --out public");
  assert.equal(outside(space, "work/public/"), []);
});

test("no member of an archive leads out of it", async () => {
  for (const name of ["../../escape.csv", "/escape.csv", "a\\..\\..\\escape.csv"]) {
    const space = workspace({
      "tasks/tiny.yaml": taskOn("path: a.zip"),
      "a.zip": zipSync({ [name]: Buffer.from(series(1)) }),
    });
    const { code, stderr } = await space.run("data tiny --check");
    assert.equal([code, /not a readable zip/.test(stderr), outside(space, "-")], [2, true, []], stderr);
  }
});

test.run();
