// The rules of a ranking, as properties of every kind, convention and aggregation. Results are real scores of
// made-up predictions on small generated cases.
import { join } from "node:path";
import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { withTask } from "../../lib/api/open.ts";
import { ndarray } from "../../lib/data/arrays.ts";
import { offeredMetrics } from "../../lib/kinds/kind.ts";
import { rankBoard } from "../../lib/ranking/board.ts";
import { standingsOf } from "../../lib/ranking/rank.ts";
import { loadCase } from "../../lib/run/case-data.ts";
import { failedScores, scoreCase } from "../../lib/run/score-case.ts";
import { seeded } from "../../lib/system/random.ts";
import { folderWith, near } from "../support.ts";
import { byName, runEntry } from "./support.ts";

const ANOMALY = "extends: anomaly-demo\ndatasets: [{ format: generated, seed: 3, steps: 1000 }]\nreference: z-score";
const EVENTS =
  "extends: events-demo\nreference: last-mark\ndatasets: [{ format: generated, repeats: 2, train: 5, test: 4 }]";
const IMPUTATION = "extends: imputation-demo\ndatasets: [{ format: generated, windows: 3, steps: 96, columns: 3 }]";
const TASKS = [
  ...["tsb-ad", "time-rcd", "tab"].map((name) => `${ANOMALY}\nprotocol: { convention: ${name} }\nmetrics: [vus-pr]`),
  `${EVENTS}\nprotocol: { horizon: 5 }`,
  `${EVENTS}\nprotocol: { horizon: next }\nmetrics: [accuracy]`,
  ...["pooled", "per-series"].map((name) => `${IMPUTATION}\nprotocol: { convention: ${name} }`),
  "extends: jump-prior\ndatasets: [{ format: prior, processes: 6, paths: 5 }]\nreference: counting",
];

/** Data on which some metrics are undefined, whatever the prediction. */
const DEGENERATE = {
  anomaly: (data) => ({ ...data, labels: ndarray(data.labels.data.map(() => 0)) }),
  imputation: (data) => ({
    ...data,
    values: ndarray(
      data.values.data.map(() => 0),
      data.values.shape,
    ),
  }),
  jump: (data) => Object.fromEntries(Object.entries(data).filter(([name]) => !/^(rates|initial)$/.test(name))),
  events: (data) => data,
};

/** Six cases in two families, the first of them degenerate, and on each the scores of every trivial prediction. */
async function settingOf(text) {
  const { task: loaded, all } = await withTask(
    join(folderWith({ "t.yaml": text }), "t.yaml"),
    {},
    async (open) => open,
  );
  const { kind, protocol } = loaded;
  const task = { ...loaded, metrics: offeredMetrics(kind, protocol) };
  const [cases, outcomes] = [[], []];
  for (const [at, source] of all.slice(0, 6).entries()) {
    const { data: whole } = await loadCase(kind, source);
    const data = at === 0 ? DEGENERATE[kind.id](whole) : whole;
    const undefinedMetrics = kind.undefinedMetrics?.(data, protocol) ?? [];
    cases.push({ ...source, family: "ab"[at % 2], digest: `digest ${at}`, undefinedMetrics });
    outcomes.push(
      await Promise.all(
        Object.values(kind.trivial(data, protocol)).map((each) => scoreCase(kind, protocol, task.metrics, data, each)),
      ),
    );
  }
  return { task, cases, outcomes };
}

const FAILURES = ["error", "invalid", "timeout", "memory"];
const figuresOf = ({ overall, families, bounds }) => ({ overall, families, bounds });
let sawUndefinedByData = 0;
let sawUndefinedByOutput = 0;

for (const text of TASKS) {
  const { task: base, cases, outcomes } = await settingOf(text);
  const label = `${base.kind.id} ${base.protocol.convention ?? base.protocol.horizon ?? ""}`;

  test(`${label}: the data leaves the same metrics undefined for every prediction`, () => {
    for (const [at, { undefinedMetrics }] of cases.entries()) {
      for (const { id } of base.metrics) {
        const nulls = outcomes[at].filter(({ metrics }) => metrics[id] === null).length;
        assert.is(nulls === outcomes[at].length, undefinedMetrics.includes(id), `${id} on case ${at}`);
        if (undefinedMetrics.includes(id)) sawUndefinedByData++;
        else if (nulls > 0) sawUndefinedByOutput++;
      }
    }
  });

  for (const aggregate of ["cases", "families", "skill"]) {
    const task = { ...base, aggregate };
    const reference =
      aggregate === "skill"
        ? [
            runEntry(
              task,
              cases,
              "reference",
              outcomes.map(([first]) => first),
              { reference: true },
            ),
          ]
        : [];
    const entry = (name, values) => runEntry(task, cases, name, values);
    const boardOf = (everyone, on = cases) =>
      rankBoard({ task, cases, everyone: [...everyone, ...reference] }, { id: "", title: "", cases: on });
    const rowOf = (values) => byName(boardOf([entry("x", values)])).x;
    const holds = (name, property) =>
      test(`${label}, ${aggregate}: ${name}`, () => {
        const draw = (seed) => {
          const random = seeded(seed);
          const pick = (items) => items[Math.floor(random() * items.length)];
          property({ pick, values: () => outcomes.map(pick), at: pick([...cases.keys()]) });
        };
        fc.assert(fc.property(fc.nat(), draw), { seed: 12, numRuns: 25 });
      });

    holds("failing or giving up on a case never improves a figure", ({ pick, values, at }) => {
      const [before, status] = [values(), pick(FAILURES)];
      const nulls = Object.fromEntries(task.metrics.map(({ id }) => [id, null]));
      const was = rowOf(before);
      for (const lost of [{ status, metrics: failedScores(status, task.metrics) }, { metrics: nulls }, undefined]) {
        const now = rowOf(before.with(at, lost));
        for (const { id, better } of task.metrics.filter((each) => now.overall[each.id] !== null)) {
          const gain = (better === "higher" || aggregate === "skill" ? 1 : -1) * (now.overall[id] - was.overall[id]);
          assert.ok(gain <= 1e-9, `${id} gained ${gain}`);
        }
      }
    });

    holds("every figure of a column is a mean over the same cases", ({ values }) => {
      const own = values();
      for (const { id, better, range } of task.metrics) {
        const counted = [...cases.keys()].filter(
          (at) => cases[at].family === "b" && !cases[at].undefinedMetrics.includes(id),
        );
        const total = counted.reduce((sum, at) => sum + (own[at].metrics[id] ?? range[better === "higher" ? 0 : 1]), 0);
        near(rowOf(own).families.b[id], total / counted.length, 1e-7, id);
      }
    });

    holds("adding or renaming an entry never changes another's figure", ({ pick, values, at }) => {
      const own = entry("x", values());
      const odd = values().with(
        at,
        pick([undefined, { metrics: {}, status: "timeout" }, { ...outcomes[at][0], digest: "other" }]),
      );
      const others = [task.reference, "reference ", "a", "y"].map((name) => entry(name, odd));
      assert.equal(figuresOf(byName(boardOf([...others, own])).x), figuresOf(byName(boardOf([own])).x));
    });

    holds("a figure appears only with its checksum, source, fingerprint and digests", ({ pick, values }) => {
      const flawed = entry("x", values());
      pick([
        () => Object.assign(flawed.entry, { edited: "Edited." }),
        () => Object.assign(flawed.entry, { fingerprint: "other" }),
        () => flawed.cases.map((result) => Object.assign(result, { digest: pick(["other", undefined]) })),
      ])();
      const { overall, families, bounds, rank } = byName(boardOf([flawed])).x;
      assert.equal([new Set(Object.values(overall)), families, bounds, rank], [new Set([null]), {}, undefined, null]);
    });

    holds("more data never removes a comparison", ({ pick, values, at }) => {
      const [whole, other] = [values(), values()];
      const less = entry("less", other.with(at, pick([undefined, { ...other[at], digest: "a stand-in" }])));
      const earlier = byName(boardOf([entry("x", whole), less], cases.toSpliced(at, 1)));
      const { boards } = standingsOf(
        { task, cases, everyone: [entry("x", whole), less, ...reference] },
        undefined,
        false,
      );
      const now = byName(boards.find(({ shared }) => shared));
      for (const name of ["x", "less"])
        assert.equal([now[name].rank, figuresOf(now[name])], [earlier[name].rank, figuresOf(earlier[name])]);
      assert.ok(now.less.rank);
    });

    holds("a part is never ranked as the whole, whose figure lies within its bounds", ({ values, at }) => {
      const own = values();
      const [whole, part] = [rowOf(own), rowOf(own.with(at, undefined))];
      for (const { id, range } of task.metrics.filter(
        (each) => !cases[at].undefinedMetrics.includes(each.id) && whole.overall[each.id] !== null,
      )) {
        const [least, most] = part.bounds?.[id] ?? [];
        if (part.overall[id] !== null)
          assert.is(part.overall[id], whole.overall[id], `${id} of a family that is left out`);
        else if (Number.isFinite(range[1])) assert.ok(least <= whole.overall[id] && whole.overall[id] <= most, id);
        else assert.is(least, undefined);
      }
    });
  }
}

test("the properties met both ways in which a metric can be undefined", () => {
  assert.ok(sawUndefinedByData > 5 && sawUndefinedByOutput > 5, `${sawUndefinedByData}, ${sawUndefinedByOutput}`);
});

test.run();
