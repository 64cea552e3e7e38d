import { test } from "uvu";
import * as assert from "uvu/assert";
import { compactJson } from "../../lib/ranking/standings-file.ts";
import { near } from "../support.ts";
import { byName, casesOf, quotedEntry, ranksOf, runEntry, standingsWith, taskWith } from "./support.ts";

const task = taskWith({ boards: [{ id: "part", title: "Part", without: ["a2", "c0"] }] });
const cases = casesOf({ a: 3, b: 1, c: 1 });
const run = (name, values, options) => runEntry(task, cases, name, values, options);
const boardsOf = (...entries) => standingsWith(task, cases, entries).boards;
const flat = (value) => cases.map(() => value);

test("ties share a rank and a medal, and the next place is left out", () => {
  const [full] = boardsOf(
    run("low", flat(0.1)),
    run("x", [0.1, 0.2, 0.3, 0.2, 0.2]),
    run("y", [0.3, 0.2, 0.1, 0.2, 0.2]),
  );
  assert.equal(ranksOf(full), [
    ["x", 1],
    ["y", 1],
    ["low", 3],
  ]);
  assert.equal(
    full.rows.map(({ medals }) => medals),
    [
      [3, 0, 0],
      [3, 0, 0],
      [0, 0, 3],
    ],
  );
});

test("a failed case counts at its worst; a missing or timed-out one leaves the entry unranked", () => {
  const [full, part] = boardsOf(
    run("failed", [{ status: "error", metrics: { "vus-pr": 0 } }, 1, 1, 1, 1]),
    run("slow", [1, 1, 1, 1, { status: "timeout", metrics: { "vus-pr": 1 } }]),
    run("some", [1, 1, undefined, 1]),
  );
  const { failed, slow, some } = byName(full);
  near([failed.overall["vus-pr"], failed.cases], [0.8, { have: 5, failed: 1 }]);
  assert.equal([slow.rank, slow.overall, some.rank], [null, { "vus-pr": null }, null]);
  assert.match(slow.unranked, /on 1 of the 5 cases \(timeout\)/);
  assert.match(some.unranked, /lacks 2 of the 5/);
  assert.equal(Object.keys(some.families), ["b"]);
  assert.equal(ranksOf(part), [
    ["slow", 1],
    ["some", 1],
    ["failed", 3],
  ]);
  assert.equal([part.coverage.have, part.coverage.of, part.coverage.missingFamilies], [3, 5, ["c"]]);
});

test("a metric that the data leaves undefined is skipped, and its case listed", () => {
  const [full] = boardsOf(run("x", [null, 0.2, 0.4, 0.6, 0.8]));
  assert.is(full.rows[0].overall["vus-pr"], 0.5);
  assert.match(full.caveats[0], /^a0: VUS-PR is undefined/);
});

test("a figure for the whole task is ranked only on the full board", () => {
  const [full, part] = boardsOf(run("x", flat(0.5)), quotedEntry(task, "paper", { "": 0.9 }));
  assert.equal(ranksOf(full), [
    ["paper", 1],
    ["x", 2],
  ]);
  assert.equal(ranksOf(part), [["x", 1]]);
  assert.equal([part.apart[0].name, part.apart[0].overall], ["paper", { "vus-pr": 0.9 }]);
});

test("figures per family are weighted as the task weighs them, and marked on a partly covered family", () => {
  const [full, part] = boardsOf(quotedEntry(task, "paper", { a: 0.1, b: 0.6, c: 0.6 }));
  assert.equal([full.rows[0].overall["vus-pr"], full.rows[0].notes], [0.3, []]);
  assert.equal(part.rows[0].notes[0].families, ["a"]);
  assert.match(part.rows[0].notes[0].text, /indicative.*2 of 3 in a/);
});

test("what is set apart wins nothing, and the rest of its row still competes", () => {
  const apart = (families) => [{ type: "apart", text: "Other data.", families }];
  const best = { a: 1, b: 1, c: 1 };
  const [full, part] = boardsOf(
    run("x", flat(0.5)),
    quotedEntry(task, "on c", best, apart(["c"])),
    quotedEntry(task, "all", best, apart()),
  );
  assert.equal(ranksOf(full), [
    ["x", 1],
    ["on c", null],
  ]);
  assert.equal([byName(full).x.places.c, byName(full)["on c"].medals], [{ "vus-pr": 1 }, [2, 0, 0]]);
  assert.equal(
    full.apart.map(({ name, families }) => [name, Object.keys(families)]),
    [
      ["all", ["a", "b", "c"]],
      ["on c", ["c"]],
    ],
  );
  assert.equal(ranksOf(part), [
    ["on c", 1],
    ["x", 2],
  ]);
});

test("a stale fingerprint or a changed program is listed with no figure", () => {
  const [stale, changed] = [run("stale", flat(1)), run("changed", flat(1))];
  stale.info.fingerprint = "other";
  changed.program.files["a.ts"] += "three";
  const rows = byName(boardsOf(stale, changed)[0]);
  assert.match(rows.stale.unranked, /fingerprint is stale/);
  assert.match(rows.changed.unranked, /program was changed/);
  assert.equal([rows.stale.families, rows.changed.rank], [{}, null]);
});

test("entries compare only on the same data: the pinned, the usual, or the majority's", () => {
  const on = (name, own) => run(name, [{ metrics: { "vus-pr": 1 }, ...own }, 1, 1, 1, 1]);
  const ranked = (entries, pins = {}) =>
    standingsWith(task, cases, entries, new Map(Object.entries(pins))).boards[0].rows.flatMap(({ name, rank }) =>
      rank ? name : [],
    );
  const [x, y, odd] = [on("x"), on("y"), on("odd", { digest: "other" })];
  const standIns = ["s", "t"].map((name) => on(name, { digest: "dev", caveat: "A stand-in" }));
  assert.equal(ranked([x, y, odd]), ["x", "y"]);
  assert.equal(ranked([x, odd]), []);
  assert.equal(ranked([x, y, odd], { a0: "other" }), ["odd"]);
  assert.equal(ranked([x, y], { a0: "other" }), []);
  assert.equal(ranked([x, ...standIns]), ["x"]);
  assert.equal(ranked(standIns, { a0: "train", "a0 (dev)": "dev" }), ["s", "t"]);
});

test("seeds are averaged, with their spread; times and lengths are given with the hardware", () => {
  const [full] = boardsOf(
    run("x", flat([0.2, 0.4]), { seeds: [0, 1] }),
    run("y", flat(0.1)),
    run("z", flat(0), { hardware: "other" }),
  );
  const { x, z } = byName(full);
  near([x.overall["vus-pr"], x.statistics["vus-pr"].deviation, x.deviations.b["vus-pr"]], [0.3, 0.1414, 0.1414]);
  assert.equal([x.seconds, x.lines, x.seeds, full.hardware, z.hardware], [5, 2, 2, "test machine", "other"]);
});

test("skill without its reference's entry ranks nobody, and says why", () => {
  const skill = { ...task, aggregate: "skill", reference: "base" };
  assert.match(standingsWith(skill, cases, [run("x", flat(0.5))]).boards[0].rows[0].unranked, /needs an entry "base"/);
});

test("the standings do not depend on the order of the entries, and read back as they were written", () => {
  const entries = [0.1, 0.7, 0.4].map((shift, at) =>
    run(
      `e${at}`,
      cases.map((_, each) => (shift + each * 0.37) % 1),
    ),
  );
  const standings = standingsWith(task, cases, entries);
  assert.is(compactJson(standingsWith(task, cases, entries.toReversed())), compactJson(standings));
  assert.equal(JSON.parse(compactJson(standings)), JSON.parse(JSON.stringify(standings)));
});

test.run();
