import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { formatStandings, rank, run, submit, verify } from "../../lib/index.ts";
import { readProgram } from "../../lib/sandbox/program.ts";
import { zipOf } from "../sandbox/index.ts";
import { folderWith, refuses, testWith, withServer } from "../support.ts";

const python = testWith("sandbox", "python");
const series = (step) =>
  `value,label\n${Array.from({ length: 60 }, (_, at) => `${(at * step) % 17},${+(at % 20 > 16)}\n`).join("")}`;
const MODEL = `from pathlib import Path
def setup():
    global shift
    shift = sum(sum(path.read_bytes()) for path in (Path(__file__).parent / "model").iterdir())
detect = lambda train, test: (test[:, 0] + shift) % 17`;
const OPTIONS = { include: ["model"], jobs: 1 };
const ENTRY = "leaderboards/t/entries/p";

function workspace(files = {}, path = "set") {
  Object.assign(process.env, { PODIUM_CACHE: folderWith(), PODIUM_OFFLINE: "" });
  const task = `extends: anomaly-demo\nbaselines: []\ndatasets: [{ format: table, path: ${path}, label: label, train: 5 }]`;
  const model = { "p.py": MODEL, "model/a b.bin": new Uint8Array([255, 254, 0]), "model/c.json": "{}" };
  process.chdir(
    folderWith({ "tasks/t.yaml": task, "set/a.csv": series(3), "set/b.csv": series(5), ...model, ...files }),
  );
}

async function verified(options = {}) {
  process.env.PODIUM_CACHE = folderWith();
  const [{ outcome, problems }] = (await verify("t", ["p"], { jobs: 1, ...options })).entries;
  return [outcome, ...problems].join(": ");
}

function editEntry(change) {
  const info = JSON.parse(readFileSync(`${ENTRY}/entry.json`, "utf8"));
  change(info);
  writeFileSync(`${ENTRY}/entry.json`, JSON.stringify(info));
}

test("a folder is included whole and through its links, but for hidden files", async () => {
  workspace({ "model/.env": "KEY", "model/net.py": "", "model/__pycache__/net.pyc": "", blob: "12345" });
  symlinkSync("../blob", "model/linked.pt");
  const { files, weights } = readProgram("p.py", OPTIONS);
  assert.equal(
    Object.keys({ ...files, ...weights }).join(),
    "p.py,model/net.py,model/a b.bin,model/c.json,model/linked.pt",
  );
  truncateSync("blob", 65 * 2 ** 30);
  await refuses(() => readProgram("p.py", OPTIONS), /64 GiB of weights/);
  symlinkSync("..", "model/loop");
  await refuses(() => readProgram("p.py", OPTIONS), /a link to a folder that holds it/);
});

python("weights are part of the cache's key, with or without the sandbox", async () => {
  workspace();
  const ran = async (options = {}) => (await run("t", ["p.py"], { ...OPTIONS, ...options })).results[0];
  const [first, again, bare] = [await ran(), await ran(), await ran({ sandbox: false })];
  appendFileSync("model/c.json", " ");
  const changed = await ran();
  assert.equal(
    [again.reused, again.setupSeconds, bare.overall, changed.reused],
    [2, first.setupSeconds, first.overall, 0],
  );
  assert.not.equal(changed.overall, first.overall);
});

test("the task's own data is refused, also as a copy or out of its zip", async () => {
  const included = (path) => () => run("t", ["p.py"], { include: [path], case: ["a"], sandbox: false });
  workspace({ "copy.pt": series(5) });
  for (const path of ["set/b.csv", ".", "copy.pt"])
    await refuses(included(path), /may not be included, since it holds answers: it is the task's own data, set/);
  workspace({ "all.zip": zipOf({ "a.csv": series(3), "b.csv": series(5) }) }, "all.zip");
  for (const path of ["all.zip", "set/b.csv"]) await refuses(included(path), /the task's own data, all.zip/);
  await run("t", ["z-score"], { jobs: 1 });
  await refuses(included(process.env.PODIUM_CACHE), /part of Podium's cache/);
});

python("an entry keeps small weights, and records its threads and its setup", async () => {
  workspace();
  await submit("t", "p.py", { ...OPTIONS, threads: 2 });
  const { environments, setupSeconds } = JSON.parse(readFileSync(`${ENTRY}/entry.json`, "utf8"));
  assert.equal([environments[0].threads, setupSeconds > 0, await verified()], [2, true, "verified"]);
  const board = await formatStandings([(await rank("t")).standings]);
  assert.match(board, /Lines +Weights.* 5 +5 B/s, board);
  appendFileSync(`${ENTRY}/source/model/c.json`, " ");
  assert.match(await verified(), /^failed: .*changed after it ran/);
  editEntry((info) => Object.assign(info.program.weights[0], { name: "../../../../../set/a.csv" }));
  assert.match(await verified(), /^failed: .*not a plain path/);
});

python("large weights need an address, from which verify gets them", () => {
  const large = Buffer.alloc(11 * 2 ** 20);
  const served = { "/us/net/resolve/abc/a%20b.bin": large, "/c": "{}" };
  const serve = ({ url }, response) => response.writeHead(served[url] ? 200 : 404).end(served[url]);
  return withServer(serve, async (server) => {
    workspace({ "model/a b.bin": large });
    process.env.HF_ENDPOINT = server;
    const entered = (address) => submit("t", "p.py", { ...OPTIONS, address });
    await refuses(() => entered(), /keeps up to 10 MiB.*--address 'model\/a b.bin=ADDRESS'/s);
    await refuses(() => entered({ modle: server }), /unknown included file "modle"/);
    await refuses(() => entered({ model: "file:///etc" }), /an address is a URL/);
    await entered({ "model/c.json": `${server}/c`, "model/": "hf://us/net@abc" });
    assert.equal([existsSync(join(ENTRY, "source/model")), await verified()], [false, "verified"]);
    served["/c"] = "[]";
    assert.match(await verified(), /^unverified: model\/c.json could not be downloaded \(its SHA-256/);
    served["/c"] = "version https://git-lfs.github.com/spec/v1\n";
    assert.match(await verified(), /^unverified: .*Git LFS pointer/);
  });
});

python("verify tells a program that is not deterministic from one that lacks a package or a GPU", async () => {
  workspace({ "p.py": "import os\ndetect = lambda train, test: list(os.urandom(len(test)))" });
  await submit("t", "p.py", { jobs: 1 });
  assert.match(await verified(), /^failed: It is not deterministic: two runs with the same seed differ on /);
  editEntry((info) => Object.assign(info.environments[0], { gpu: true }));
  assert.match(await verified(), /^unverified: It ran on a GPU/);

  const usual = process.env.PODIUM_PYTHON;
  const ask = (python, code) => String(execFileSync(python, ["-c", code])).trim();
  workspace({ "p.py": "import ours\ndetect = lambda train, test: test[:, 0]" });
  execFileSync(usual, ["-m", "venv", "--without-pip", "home"]);
  const site = ask("home/bin/python", "import site; print(site.getsitepackages()[0])");
  ask(
    usual,
    `import glob, numpy, os, shutil\nfor each in glob.glob(numpy.__path__[0] + '*'): shutil.copytree(each, os.path.join("${site}", os.path.basename(each)))`,
  );
  writeFileSync(join(site, "ours.py"), "");
  const notices = [];
  process.env.PODIUM_PYTHON = join(process.cwd(), "home/bin/python");
  await submit("t", "p.py", { jobs: 1, onNotice: (notice) => notices.push(notice) });
  process.env.PODIUM_PYTHON = usual;
  assert.match(notices.join(), /p.py imports ours and declares no packages/);
  assert.match(await verified(), /^unverified: A package that it needs is absent .*No module named 'ours'/);
});

test.run();
