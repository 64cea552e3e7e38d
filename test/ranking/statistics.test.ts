import { test } from "uvu";
import * as assert from "uvu/assert";
import { friedman } from "../../lib/ranking/stats/friedman.ts";
import { holm, wilcoxon } from "../../lib/ranking/stats/wilcoxon.ts";
import { near, vectors } from "../support.ts";
import { byName, casesOf, quotedEntry, runEntry, standingsWith, taskWith } from "./support.ts";

const scipy = (name) => vectors("statistics.jsonl").filter((vector) => vector.test === name);
const [sample] = scipy("bootstrap");
const cases = casesOf({ a: 50, b: 10 });
const rmse = { ...taskWith().metrics[0], id: "rmse", better: "lower", range: [0, Infinity], root: true };

/** With 1000 resamples an end has a standard error of about 2% of the width. */
const nearInterval = (actual, expected) => near(actual, expected, 0.07 * (expected[1] - expected[0]));

function boardOf(task, entries, on = cases) {
  const made = Object.entries(entries).map(([name, values]) =>
    runEntry(task, on, name, values, { reference: name === "base" }),
  );
  return standingsWith(task, on, made).boards[0];
}

test("Wilcoxon's p is SciPy's: exact, with ties and zeros, and far in the tail", () => {
  assert.is(scipy("wilcoxon").length, 15);
  for (const { differences, p } of scipy("wilcoxon")) near(wilcoxon(Float64Array.from(differences)) / p, 1, 1e-9);
  assert.is(wilcoxon(new Float64Array(20)), 1);
});

test("Holm's correction steps down, never falls, and stops at 1", () => {
  near(holm([0.04, 0.01, 0.03, 0.6, 0.9]), [0.12, 0.05, 0.12, 1, 1]);
});

test("Friedman's test and Nemenyi's critical difference are SciPy's", () => {
  assert.is(scipy("friedman").length, 5);
  for (const { figures, meanRanks, statistic, p, criticalDifference } of scipy("friedman")) {
    const result = friedman(
      figures.map((row) => Float64Array.from(row)),
      "lower",
    );
    near(result, { meanRanks, test: { statistic, criticalDifference } }, 1e-6);
    near(result.test.p / p, 1, 1e-9);
  }
});

test("intervals over cases, and of the paired difference, are SciPy's", () => {
  const board = boardOf(taskWith(), { first: sample.first, second: sample.second });
  const { first, second } = byName(board);
  nearInterval(first.statistics["vus-pr"].interval, sample.cases);
  const { versus } = second.statistics["vus-pr"];
  nearInterval(versus.difference, sample.difference);
  near(Math.log(versus.p), Math.log(sample.p), 0.05);
  assert.equal([versus.tied, board.comparisons["vus-pr"].leader], [false, "first"]);
  assert.is(versus.wins, sample.second.filter((value, at) => value > sample.first[at]).length);
});

test("a mean of families is resampled within each family", () => {
  const { first } = byName(boardOf(taskWith({ aggregate: "families" }), { first: sample.first }));
  nearInterval(first.statistics["vus-pr"].interval, sample.families);
});

test("a case with blocks is resampled by block, and pooled before its root", () => {
  const { sums, weights } = sample;
  const total = (values) => values.reduce((a, b) => a + b);
  const row = { metrics: { rmse: Math.sqrt(total(sums) / total(weights)) }, tallies: { rmse: { sums, weights } } };
  const { only } = byName(boardOf(taskWith({ metrics: [rmse] }), { only: [row] }, casesOf({ a: 1 })));
  nearInterval(only.statistics.rmse.interval, sample.pooled);
});

test("skill is resampled together with its reference", () => {
  const task = taskWith({ metrics: [{ ...rmse, root: false }], aggregate: "skill", reference: "z-score" });
  const { base, half } = byName(boardOf(task, { base: sample.first, half: sample.first.map((value) => value / 2) }));
  near([half.overall.rmse, half.statistics.rmse.interval, base.statistics.rmse.interval], [0.5, [0.5, 0.5], [0, 0]]);
});

test("a row that differs from the leader by noise alone is tied with it", () => {
  const twin = sample.first.map((value, at) => value + Math.sin(at) / 100 - 0.0005);
  assert.ok(byName(boardOf(taskWith(), { first: sample.first, twin })).twin.statistics["vus-pr"].versus.tied);
});

test("no interval is invented for figures without cases, or where nothing can vary", () => {
  const task = taskWith({ aggregate: "families" });
  const single = casesOf({ a: 1, b: 1 });
  const entries = [runEntry(task, single, "run", [0.2, 0.4]), quotedEntry(task, "paper", { a: 0.5, b: 0.6 })];
  const [board] = standingsWith(task, single, entries).boards;
  for (const row of board.rows) assert.is(row.statistics["vus-pr"].interval, undefined);
  assert.equal([board.comparisons["vus-pr"].over, board.rows[0].statistics["vus-pr"].winRate], ["families", 1]);
});

test.run();
