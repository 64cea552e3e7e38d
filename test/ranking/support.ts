// Small made-up tasks and results, for the tests of ranking.

import { folderOf } from "../../lib/entries/places.ts";
import { standingsOf } from "../../lib/ranking/rank.ts";
import { referenceOf } from "../../lib/run/programs.ts";
import { caseResult, newResults } from "../../lib/run/results.ts";
import { loadTask } from "../../lib/task/task.ts";

const demo = loadTask("anomaly-demo");

export const taskWith = (changes = {}) => ({
  ...demo,
  aggregate: "cases",
  metrics: demo.metrics.slice(0, 1),
  ...changes,
});

/** The cases a0, a1… of the family a, and so on. */
export function casesOf(sizes) {
  return Object.entries(sizes).flatMap(([family, size]) =>
    Array.from({ length: size }, (_, at) => ({
      id: `${family}${at}`,
      family,
      files: [],
      recipe: {},
      digest: `digest of ${family}${at}`,
    })),
  );
}

const stored = (task, name) => ({
  folder: folderOf(name),
  digest: name,
  fingerprint: task.fingerprint,
  date: "2027-01-01",
});

/**
 * A run with a value of the first metric for each case, or the keys of its result; undefined leaves the case out.
 * With `reference` its program is the one that the task measures skill against.
 */
export function runEntry(task, cases, name, values, { seeds = 1, hardware = "test machine", reference = false } = {}) {
  const own = {
    name,
    language: "typescript",
    main: "a.ts",
    files: { "a.ts": "one\n\ntwo\n" },
    params: {},
    packaged: false,
  };
  const results = cases.flatMap((source, at) =>
    [...Array(seeds).keys()].flatMap((seed) => {
      const value = Array.isArray(values[at]) ? values[at][seed] : values[at];
      const keys = typeof value === "object" && value !== null ? value : { metrics: { [task.metrics[0].id]: value } };
      return value === undefined ? [] : { ...caseResult(source), seed, seconds: 1, digest: source.digest, ...keys };
    }),
  );
  const environments = [{ podium: "0", versions: {}, hardware, limits: task.limits, sandboxed: true }];
  const program = reference ? referenceOf(task) : own;
  return newResults(name, "run", { cases: results, seeds, program, environments, entry: stored(task, name) });
}

/** Figures of the first metric by family; `""` is the whole task. */
export function quotedEntry(task, name, byFamily, notes = []) {
  const figures = Object.entries(byFamily).map(([family, value]) => ({ family, metric: task.metrics[0].id, value }));
  return newResults(name, "reported", { figures, sources: [{ cite: "Doe" }], notes, entry: stored(task, name) });
}

export const standingsWith = (task, cases, everyone) => standingsOf({ task, cases, everyone });
export const byName = (board) => Object.fromEntries(board.rows.map((row) => [row.name, row]));
export const ranksOf = (board) => board.rows.map(({ name, rank }) => [name, rank]);
