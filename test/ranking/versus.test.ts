import { test } from "uvu";
import * as assert from "uvu/assert";
import { narrowed, openingBoard } from "../../lib/ranking/choice.ts";
import { standingsOf } from "../../lib/ranking/rank.ts";
import { wilcoxon } from "../../lib/ranking/stats/wilcoxon.ts";
import { compareTwo } from "../../lib/ranking/versus.ts";
import { near, refuses } from "../support.ts";
import { byName, casesOf, quotedEntry, ranksOf, runEntry, standingsWith, taskWith } from "./support.ts";

const task = taskWith();
const cases = casesOf({ a: 6, b: 2 });
const low = runEntry(task, cases, "low", [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.9, 0.5]);
const high = runEntry(task, cases, "high", [0.2, 0.4, 0.6, 0.8, 1, 0.9, 0.2, 0.5]);
const top = runEntry(task, cases, "top", Array(8).fill(1));
const compared = (two, own = task) => compareTwo({ task: own, cases, everyone: [top, ...two] }, two, cases);

test("any two get their paired difference, test and winners, whichever is named first", () => {
  const [{ overall, families, cases: each }, back] = [compared([low, high]), compared([high, low])];
  near(overall, { a: 3.5 / 8, b: 4.6 / 8, difference: -1.1 / 8, wins: 1, ties: 1, losses: 6 });
  near(overall.p, wilcoxon(Float64Array.from(each, ({ a, b }) => a - b)), 1e-6);
  assert.ok(overall.interval[0] < overall.difference && overall.difference < overall.interval[1]);
  near(back.overall, { interval: [-overall.interval[1], -overall.interval[0]], p: overall.p, wins: 6, losses: 1 });
  // Six losses of six have p = 2 / 64, which Holm's correction for two families doubles.
  near(families[0], { difference: -0.3, p: 4 / 64, losses: 6 });
  assert.ok(families[0].interval[1] < 0);
  assert.is(each.map(({ winner }) => winner).join(), "b,b,b,b,b,b,a,tie");
});

test("only shared cases count, but running out of time drops none", () => {
  const part = runEntry(task, cases, "part", [1, 1, 1]);
  const { coverage, overall } = compared([part, low]);
  near([coverage.have, overall.b], [3, 0.2]);
  const slow = compared([runEntry(task, cases, "slow", [1, 1, { status: "timeout", metrics: {} }]), low]);
  assert.equal([slow.coverage.have, slow.overall.difference, slow.unranked[0].name], [3, null, "slow"]);
});

test("a method that is quoted by family is paired by family, and what is set apart with nothing", async () => {
  const { overall, cases: each } = compared([high, quotedEntry(task, "paper", { a: 0.5, b: 0.25 })]);
  assert.equal([overall.paired, overall.wins, overall.p, each], ["families", 2, 0.5, []]);
  const apart = quotedEntry(task, "other", { a: 1, b: 1 }, [{ type: "apart", text: "Another protocol." }]);
  await refuses(() => compared([high, apart]), /Another protocol/);
});

test("a choice of methods is ranked and tested among itself, and skill keeps its reference", () => {
  const [board] = standingsOf(narrowed({ task, cases, everyone: [low, high, top] }, [low, high])).boards;
  assert.equal(
    [ranksOf(board), board.chosenFrom],
    [
      [
        ["high", 1],
        ["low", 2],
      ],
      3,
    ],
  );
  assert.is(board.comparisons["vus-pr"].leader, "high");
  const skill = taskWith({ aggregate: "skill", reference: "z-score" });
  const everyone = [runEntry(skill, cases, "z-score", Array(8).fill(0.5), { reference: true }), high];
  const figureOf = (leaderboard) => byName(standingsOf(leaderboard).boards[0]).high.overall["vus-pr"];
  assert.type(figureOf({ task: skill, cases, everyone }), "number");
  assert.is(figureOf(narrowed({ task: skill, cases, everyone }, [high])), figureOf({ task: skill, cases, everyone }));
});

test("each family has intervals, and a test against its own best", () => {
  const [board] = standingsWith(task, cases, [low, high]).boards;
  const { low: first, high: second } = byName(board);
  assert.equal(board.comparisons["vus-pr"].families, {
    a: { leader: "high", paired: "cases" },
    b: { leader: "low", paired: "cases" },
  });
  assert.equal([first.statistics["vus-pr"].tests, second.statistics["vus-pr"].tests], [{ a: 2 / 64 }, { b: 1 }]);
  assert.equal(first.statistics["vus-pr"].intervals.b, [0.5, 0.9]);
});

test("a task never opens on shared cases while a declared board ranks anyone", () => {
  const part = (name) => runEntry(task, cases, name, [1, 1, 1]);
  const opening = (everyone) => openingBoard(standingsWith(task, cases, everyone).boards);
  assert.is(opening([part("x"), part("y"), quotedEntry(task, "paper", { a: 0.5, b: 0.25 })]).id, "full");
  assert.ok(opening([part("x"), part("y")]).shared);
});

test.run();
