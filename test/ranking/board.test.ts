import { test } from "uvu";
import * as assert from "uvu/assert";
import { compactJson } from "../../lib/entries/compact-json.ts";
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
  const lacking = cases.with(0, { ...cases[0], undefinedMetrics: ["vus-pr"] });
  const entries = [null, 1, { status: "error", metrics: {} }].map((first, at) =>
    run(`e${at}`, [first, 0.2, 0.4, 0.6, 0.8]),
  );
  const [full] = standingsWith(task, lacking, entries).boards;
  assert.equal(
    full.rows.map(({ overall }) => overall["vus-pr"]),
    [0.5, 0.5, 0.5],
  );
  assert.equal(full.caveats, [
    { text: "VUS-PR is undefined, and no mean counts it", where: { a: ["a0"] }, metric: "vus-pr" },
  ]);
});

test("a metric that a program's output leaves undefined counts as its failure, seed by seed", () => {
  const { x, y } = byName(boardsOf(run("x", [null, 0.2, 0.4, 0.6, 0.8]), run("y", flat([null, 1]), { seeds: 2 }))[0]);
  assert.equal([x.overall["vus-pr"], x.cases.failed, y.overall["vus-pr"]], [0.4, 1, 0.5]);
  assert.match(x.notes[0].text, /leaves VUS-PR undefined on 1 case/);
});

test("an entry that lacks cases shows the range in which its figure must lie", () => {
  const [
    {
      rows: [row],
    },
  ] = boardsOf(run("x", [0.5, 0.5, 0.5, 0.5]));
  assert.equal([row.rank, row.overall, row.bounds], [null, { "vus-pr": null }, { "vus-pr": [0.4, 0.6] }]);
  assert.match(row.unranked, /between 0.400 and 0.600/);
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
  stale.entry.fingerprint = "other";
  changed.entry.edited = "Its program was changed after it ran.";
  const rows = byName(boardsOf(stale, changed)[0]);
  assert.match(rows.stale.unranked, /fingerprint is stale/);
  assert.match(rows.changed.unranked, /program was changed/);
  assert.equal([rows.stale.families, rows.changed.rank], [{}, null]);
});

test("only the task's digests count, however many entries have others, and all meet on the cases that they share", () => {
  const on = (name, own) => run(name, [{ metrics: { "vus-pr": 1 }, ...own }, 1, 1, 1, 1]);
  const [full, , shared] = boardsOf(on("fresh"), on("old", { digest: "other" }), on("older", { digest: "other" }));
  assert.equal(ranksOf(full), [
    ["fresh", 1],
    ["old", null],
    ["older", null],
  ]);
  assert.match(full.rows[1].unranked, /other data than the task has for a0/);
  assert.equal([shared.coverage.have, shared.rows.map(({ rank }) => rank)], [4, [1, 1, 1]]);
});

test("seeds are averaged, with their spread; times and lengths are given with the hardware", () => {
  const [full] = boardsOf(
    run("x", flat([0.2, 0.4]), { seeds: 2 }),
    run("y", flat(0.1)),
    run("z", flat(0), { hardware: "other" }),
  );
  const { x, z } = byName(full);
  near([x.overall["vus-pr"], x.statistics["vus-pr"].deviation, x.deviations.b["vus-pr"]], [0.3, 0.1414, 0.1414]);
  assert.equal([x.seconds, x.lines, x.seeds, full.hardware, z.hardware], [5, 2, 2, "test machine", "other"]);
});

test("skill without its reference's entry ranks nobody, and says why", () => {
  const skill = { ...task, aggregate: "skill", reference: "z-score" };
  const [{ rows }] = standingsWith(skill, cases, [run("z-score", flat(0.5))]).boards;
  assert.match(rows[0].unranked, /own run of the program "z-score", which lacks/);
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
