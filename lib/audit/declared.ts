// Whether the metrics that a task declares behave as declared, on its own cases.
import { type NdArray, ndarray } from "../data/arrays.ts";
import { type Code, mapArrays, type Value } from "../kinds/declared/code.ts";
import { type Measured, measure, rangeOf, truthAsOutput } from "../kinds/declared/measure.ts";
import type { DeclaredMetric } from "../kinds/declared/spec.ts";
import type { Case, Comparison } from "../kinds/kind.ts";
import { loadCase } from "../run/case-data.ts";
import { type OpenCode, openCode } from "../run/task-code/open.ts";
import { normal } from "../system/distributions.ts";
import { counted, figure } from "../system/figures.ts";
import { seeded } from "../system/random.ts";
import type { Task } from "../task/task.ts";

const MOST_CASES = 20;

/** `holds` is null where the check could not be made. */
interface Check {
  check: "direction" | "range" | "determinism" | "gaming";
  holds: boolean | null;
  found: string;
}

export interface DeclaredAudit {
  metric: string;
  checks: Check[];
}

/** One output of one case, measured twice: the second time in another process, from another random seed. */
interface Trial {
  case: string;
  output: string;
  isTrivial: boolean;
  first: Measured;
  again: Measured;
}

const PERFECT = "the truth";

export async function auditDeclared(task: Task, cases: Case[]): Promise<DeclaredAudit[]> {
  const { kind, protocol, declared } = task;
  if (declared.metrics.length === 0) return [];
  const [one, other] = [0, 1].map((seed) => openCode(declared, seed) as OpenCode);
  const trials = declared.metrics.map((): Trial[] => []);
  try {
    for (const source of cases.filter((_, at) => at % Math.ceil(cases.length / MOST_CASES) === 0)) {
      const { data } = await loadCase(kind, source);
      const sides = await kind.compare(data, protocol);
      const predictions = Object.entries((await kind.trivial?.(data, protocol)) ?? {});
      const trivial = Object.fromEntries(predictions.map(([name, prediction]) => [name, sides.output(prediction)]));
      for (const [at, metric] of declared.metrics.entries())
        trials[at].push(...(await trialsOf([one, other], metric, source.id, sides, trivial)));
    }
  } finally {
    await one.close();
    await other.close();
  }
  return declared.metrics.map((metric, at) => ({ metric: metric.id, checks: checksOf(metric, trials[at]) }));
}

/** Noise as large as the values themselves. */
function noisy({ data, shape }: NdArray): NdArray {
  const [noise, size] = [normal(seeded(0)), (data as Float64Array).reduce((sum, each) => sum + Math.abs(each), 0)];
  return ndarray(
    Float64Array.from(data, (value) => value + (size / data.length || 1) * noise()),
    shape,
  );
}

async function trialsOf(
  [one, other]: Code[],
  metric: DeclaredMetric,
  id: string,
  sides: Comparison,
  trivial: Record<string, Value>,
): Promise<Trial[]> {
  const outputs = Object.entries({
    [PERFECT]: truthAsOutput(sides),
    "the truth, shifted": truthAsOutput(sides, 1 / 3),
    "the truth, with noise": mapArrays(truthAsOutput(sides), noisy),
    ...trivial,
  });
  const trials: Trial[] = [];
  for (const [output, value] of outputs) {
    const first = await measure(one, metric, sides, value);
    trials.push({ case: id, output, isTrivial: output in trivial, first, again: first });
  }
  // In another order, so that a metric that remembers earlier calls shows too.
  for (const [at, [, value]] of [...outputs.entries()].reverse())
    trials[at].again = await measure(other, metric, sides, value);
  return trials;
}

const figureOf = (measured: Measured) => ("value" in measured ? measured.value : (measured.outside ?? null));

function checksOf(metric: DeclaredMetric, trials: Trial[]): Check[] {
  const scored = trials.filter(({ first }) => figureOf(first) !== null);
  const figures = scored.map(({ first }) => figureOf(first) as number);
  const where = ({ output, case: id }: Trial) => `for "${output}" on ${id}`;
  if (scored.length === 0) {
    const [{ first }] = trials;
    return [
      { check: "range", holds: false, found: `no figure: it ${"problem" in first ? first.problem : "is undefined"}` },
    ];
  }
  // How much better the truth scores than each other output of its case.
  const leads = scored.flatMap((trial, at) => {
    const perfect = scored.findIndex((each) => each.case === trial.case && each.output === PERFECT);
    const lead = (metric.better === "higher" ? 1 : -1) * (figures[perfect] - figures[at]);
    return perfect < 0 || perfect === at ? [] : { ...trial, lead };
  });
  const [wins, losses] = [1, -1].map((sign) => leads.filter(({ lead }) => sign * lead > 0).length);
  const names = [...new Set(leads.flatMap(({ isTrivial, output }) => (isTrivial ? output : [])))];
  const gaming = names.filter((name) => leads.every(({ output, lead }) => output !== name || lead <= 0));
  const outside = trials.find(({ first }) => "outside" in first);
  const unstable = trials.find(({ first, again }) => figureOf(first) !== figureOf(again));
  const unusable = "the truth is no usable output, so nothing is known to be best";
  return [
    {
      check: "direction",
      holds: leads.length > 0 ? wins > losses : null,
      found:
        leads.length > 0
          ? `with "better: ${metric.better}", the truth beats ${wins} of ${leads.length} other outputs and loses to ${losses}`
          : unusable,
    },
    {
      check: "range",
      holds: !outside,
      found: `${outside ? `${figure(figureOf(outside.first))} ${where(outside)}` : `from ${figure(Math.min(...figures))} to ${figure(Math.max(...figures))}`}; declared ${rangeOf(metric).join(" to ")}`,
    },
    {
      check: "determinism",
      holds: !unstable,
      found: unstable
        ? `${figureOf(unstable.first)} and then ${figureOf(unstable.again)} ${where(unstable)}`
        : `the same twice for ${counted(trials.length, "output")}`,
    },
    {
      check: "gaming",
      holds: names.length > 0 ? gaming.length === 0 : null,
      found:
        gaming.length > 0
          ? `"${gaming.join('" and "')}" scores as well as the truth on every case`
          : names.length > 0
            ? "no trivial prediction scores as well as the truth"
            : unusable,
    },
  ];
}
