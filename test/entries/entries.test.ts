import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { entriesOf, findEntry, folderOf, needEntry } from "../../lib/entries/places.ts";
import { readEntry } from "../../lib/entries/read-entry.ts";
import { writeEntries } from "../../lib/entries/write-entry.ts";
import { writeStandings } from "../../lib/ranking/standings-file.ts";
import { casesOf, runEntry, standingsWith, taskWith } from "../ranking/support.ts";
import { folderWith, refuses } from "../support.ts";

const task = taskWith({ id: "own", file: "/nowhere/own.yaml" });
const cases = casesOf({ a: 3 });
const ENTRIES = "leaderboards/own/entries";
const write = (name, values = [0.1, 0.2, 0.3]) => writeEntries(task, () => [runEntry(task, cases, name, values)]);
const read = (name) => readEntry(needEntry(task, name));
const edit = (file, change) =>
  writeFileSync(`${ENTRIES}/x/${file}`, change(readFileSync(`${ENTRIES}/x/${file}`, "utf8")));
const editInfo = (change) => edit("entry.json", (text) => JSON.stringify(change(JSON.parse(text))));
const withFiles = (files) => editInfo((info) => ({ ...info, program: { ...info.program, main: files[0], files } }));

test.before.each(() => process.chdir(folderWith({ "secret.ts": "secret" })));

test("an entry reads back as it was written", async () => {
  const tallies = { "vus-pr": { sums: [1.5, 2], weights: [3, 4] } };
  await write("x", [
    { metrics: { "vus-pr": 0.5 }, tallies },
    null,
    { status: "timeout", metrics: {}, message: 'said "a; b", then' },
  ]);
  const entry = read("x");
  assert.equal(
    entry.cases.map(({ metrics }) => metrics),
    [{ "vus-pr": 0.5 }, { "vus-pr": null }, {}],
  );
  assert.equal([entry.cases[0].tallies, entry.cases[2].message], [tallies, 'said "a; b", then']);
  assert.equal([entry.program.files, entry.program.packaged], [{ "a.ts": "one\n\ntwo\n" }, false]);
  assert.is(entry.entry.edited, undefined);
});

test("no name writes outside its own folder, or into another's", async () => {
  const names = ["../../x", "/etc/x", "..", ".hidden", "a/b", "a\\b", "nul", "-rf", "<script>", "中", "x.old", "x"];
  for (const name of names) await write(name);
  assert.equal(readdirSync(ENTRIES).sort(), names.map(folderOf).sort());
  assert.equal([readdirSync("."), readdirSync("leaderboards")], [["leaderboards", "secret.ts"], ["own"]]);
  for (const name of names) assert.is(read(name).name, name);
  await refuses(() => findEntry(task, "X"), /only in capitals/);
});

test("an entry cannot name a file outside its folder", async () => {
  await write("x");
  for (const file of ["../../../../../secret.ts", join(process.cwd(), "secret.ts"), "..\\secret.ts", "a.ts/../a.ts"]) {
    withFiles([file]);
    await refuses(() => read("x"), /not a plain path/);
  }
});

test("no link is followed, at any level", async () => {
  for (const path of ["x/source/a.ts", "x/source", "x/scores.csv", "x/entry.json", "x", ".", ".."]) {
    process.chdir(folderWith());
    await write("x");
    renameSync(join(ENTRIES, path), "moved");
    symlinkSync(join(process.cwd(), "moved"), join(ENTRIES, path));
    await refuses(() => read("x"), /symbolic link/);
  }
  await refuses(() => write("y"), /symbolic link/);
});

test("standings are not written through a link", async () => {
  await write("x");
  symlinkSync(join(process.cwd(), "secret.ts"), "leaderboards/own/standings.json");
  await refuses(() => writeStandings(standingsWith(task, cases, [])), /symbolic link/);
  assert.is(readFileSync("secret.ts", "utf8"), "secret");
});

test("a damaged, oversized or misplaced entry is refused by its file's name", async () => {
  const deep = JSON.parse(`${'{"a":'.repeat(99)}1${"}".repeat(99)}`);
  for (const [damage, pattern] of [
    [() => editInfo((info) => ({ ...info, version: 2 })), /entry\.json: not of format 1 or earlier/],
    [() => editInfo((info) => ({ ...info, name: "y" })), /belongs in own\/entries\/y/],
    [() => editInfo((info) => ({ ...info, link: "javascript:alert(1)" })), /http or https/],
    [() => editInfo((info) => ({ ...info, author: "a\u001b[2J" })), /control characters/],
    [() => editInfo((info) => ({ ...info, program: { ...info.program, params: deep } })), /nested too deeply/],
    [() => editInfo((info) => ({ ...info, seeds: [0, 1] })), /one line for each of the seeds/],
    [() => editInfo((info) => ({ ...info, seeds: [4711] })), /must count from 0/],
    [() => edit("entry.json", (text) => text + " ".repeat(2 ** 20)), /over the limit/],
    [() => edit("scores.csv", (text) => text.replace("0.2", "high")), /scores\.csv:3 {2}"high" is not a number/],
    [() => edit("scores.csv", (text) => text.replace("a1,", "a0,")), /scores\.csv:3 {2}a0 is listed twice/],
    [() => edit("scores.csv", (text) => text.replace(",0.2", "")), /scores\.csv/],
    [() => rmSync(`${ENTRIES}/x/source/a.ts`), /a\.ts: no such file/],
  ]) {
    await write("x");
    damage();
    await refuses(() => read("x"), pattern);
  }
});

test("a command killed in the middle of a replacement loses nothing", async () => {
  await write("x");
  // What it leaves: its lock, its draft, and the old entry moved aside.
  for (const name of [".lock", ".x.new"]) mkdirSync(`${ENTRIES}/${name}`);
  utimesSync(`${ENTRIES}/.lock`, new Date(0), new Date(0));
  renameSync(`${ENTRIES}/x`, `${ENTRIES}/.x.old`);
  assert.equal([entriesOf(task).length, read("x").cases[0].metrics], [1, { "vus-pr": 0.1 }]);
  await write("x", [0.9, 0.9, 0.9]);
  assert.equal([readdirSync(ENTRIES), read("x").cases[0].metrics], [["x"], { "vus-pr": 0.9 }]);
});

test("an entry that could not be read back replaces nothing", async () => {
  await write("x");
  const broken = runEntry(task, cases, "x", [1, 1, 1]);
  broken.program.files["../../out.ts"] = "";
  await refuses(() => writeEntries(task, () => [broken]), /not a plain path/);
  await refuses(() => write("x", [Infinity]), /not a number/);
  assert.equal([readdirSync(ENTRIES), read("x").cases.length, existsSync(`${ENTRIES}/out.ts`)], [["x"], 3, false]);
});

test.run();
