// Small made-up tasks and entries, for the tests of ranking.

import { quotedRow } from "../../lib/entries/import/quoted.ts";
import { entryHead } from "../../lib/entries/run-entry.ts";
import { fromEntry } from "../../lib/ranking/contender.ts";
import { standingsOf } from "../../lib/ranking/rank.ts";
import { onSameData } from "../../lib/ranking/same-data.ts";
import { programDigest } from "../../lib/sandbox/program.ts";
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
    Array.from({ length: size }, (_, at) => ({ id: `${family}${at}`, family, files: [], recipe: {} })),
  );
}

/** A run with a value of the first metric for each case, or the keys of its row; undefined leaves the case out. */
export function runEntry(task, cases, name, values, { seeds = [0], hardware = "test machine" } = {}) {
  const program = {
    name,
    language: "typescript",
    main: "a.ts",
    files: { "a.ts": "one\n\ntwo\n" },
    params: {},
    packaged: false,
  };
  const rows = cases.flatMap(({ id, family }, at) =>
    seeds.flatMap((seed) => {
      const value = Array.isArray(values[at]) ? values[at][seed] : values[at];
      const own = typeof value === "object" && value !== null ? value : { metrics: { [task.metrics[0].id]: value } };
      return value === undefined
        ? []
        : { ...quotedRow(id, family), seed, seconds: 1, digest: `digest of ${id}`, ...own };
    }),
  );
  const info = {
    ...entryHead(task, name),
    evidence: "run",
    provenance: {},
    program: { main: "a.ts", files: ["a.ts"], params: {}, digest: programDigest(program) },
    seeds,
    environments: [{ podium: "0", versions: {}, hardware, limits: task.limits, sandboxed: true }],
  };
  return { info, rows, figures: [], program };
}

/** Figures of the first metric by family; `""` is the whole task. */
export function quotedEntry(task, name, byFamily, notes = []) {
  const figures = Object.entries(byFamily).map(([family, value]) => ({ family, metric: task.metrics[0].id, value }));
  const info = { ...entryHead(task, name), evidence: "reported", per: "family", sources: [{ cite: "Doe" }], notes };
  return { info, rows: [], figures };
}

export function standingsWith(task, cases, entries, pins = new Map()) {
  const contenders = onSameData(
    entries.map((entry) => fromEntry(task, entry)),
    pins,
  );
  return standingsOf({ task, cases, unit: "cases", contenders });
}

export const byName = (board) => Object.fromEntries(board.rows.map((row) => [row.name, row]));
export const ranksOf = (board) => board.rows.map(({ name, rank }) => [name, rank]);
