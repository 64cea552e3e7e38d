import { spawnSync } from "node:child_process";
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { fileAt, readBytes, stampOf } from "../../lib/data/find/files.ts";
import { draftIn } from "../../lib/system/drafts.ts";
import { plainMessage } from "../../lib/system/errors.ts";
import { exclusively } from "../../lib/system/locks.ts";
import { seeded } from "../../lib/system/random.ts";
import { writeAtomic } from "../../lib/system/write.ts";
import { folderWith, refuses } from "../support.ts";

test("a write clears the drafts of dead commands, and no other file", () => {
  const running = basename(draftIn(folderWith()));
  const dead = running.replace(`-${process.pid}-`, `-${spawnSync(process.execPath, ["-v"]).pid}-`);
  const [elsewhere, forgotten] = ["00000000", "11111111"].map((machine) => dead.replace(/-\w{8}-/, `-${machine}-`));
  const kept = [running, elsewhere, ".podium-site.json"];
  const folder = folderWith(Object.fromEntries([...kept, `${dead}/p.py`, forgotten].map((name) => [name, ""])));
  utimesSync(join(folder, forgotten), 0, 0);
  writeAtomic(join(folder, "a"), "text");
  assert.equal(readdirSync(folder).sort(), [...kept, "a"].sort());
});

test("a write goes through a link, and keeps the permissions", () => {
  const [file, link] = [join(folderWith(), "a"), join(folderWith(), "b")];
  writeFileSync(file, "old");
  chmodSync(file, 0o600);
  symlinkSync(file, link);
  writeAtomic(link, "new");
  assert.equal([readFileSync(file, "utf8"), statSync(file).mode & 0o777], ["new", 0o600]);
});

test("work under one lock takes turns", async () => {
  const path = join(folderWith(), ".lock");
  const random = seeded(1);
  let count = 0;
  async function add() {
    const before = count;
    await new Promise((done) => setTimeout(done, 30 * random()));
    count = before + 1;
  }
  await Promise.all([1, 2, 3].map(() => exclusively(path, add)));
  assert.is(count, 3);
  await exclusively(path, () => refuses(() => exclusively(path, add, { waitMs: 0 }), /another command/));
});

test("work whose lock was taken over knows at once, and leaves the new lock alone", async () => {
  const path = join(folderWith(), ".lock");
  function overtaken(check) {
    check();
    rmdirSync(path);
    mkdirSync(path);
    check();
  }
  await refuses(() => exclusively(path, overtaken), /took it over/);
  assert.ok(statSync(path).isDirectory());
});

test("where times are whole seconds, a file has no lasting stamp until its second is over", () => {
  const stable = (ms) => new Set([1, 2].map(() => stampOf({ ino: 1, size: 1, mtimeMs: ms, ctimeMs: ms }))).size === 1;
  const second = 1000 * Math.round(Date.now() / 1000);
  assert.equal([second, second + 0.5, second - 60_000].map(stable), [false, true, true]);
});

test("a file that is swapped after it was listed is not read under its old stamp", async () => {
  const root = folderWith({ "data/a.csv": "1", "other/a.csv": "2" });
  const file = fileAt(join(root, "data/a.csv"));
  renameSync(join(root, "data"), join(root, "aside"));
  renameSync(join(root, "other"), join(root, "data"));
  await refuses(() => readBytes(file), /a\.csv: cannot be read: it changed while the command ran/);
});

test("the system's refusal is a message, and a bug is not", () => {
  assert.throws(
    () => readFileSync(folderWith()),
    (error) => /EISDIR/.test(plainMessage(error)),
  );
  assert.throws(
    () => readFileSync(undefined),
    (error) => plainMessage(error) === undefined,
  );
});

test.run();
