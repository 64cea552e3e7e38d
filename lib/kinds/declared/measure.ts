// One declared metric on one case, and whose fault it is when that gives no figure.
import { ndarray } from "../../data/arrays.ts";
import type { Comparison } from "../kind.ts";
import { type Code, isArray, mapArrays, TaskFault, type Value } from "./code.ts";
import { snakeCase } from "./docstrings.ts";
import type { DeclaredMetric } from "./spec.ts";

/** A figure; null for NaN, infinity or None; or why there is neither, as it follows the metric's name. */
export type Measured = { value: number | null } | { problem: string; trace?: string; outside?: number };

/** Rounding may carry a figure this far past an end of its range. */
const ROUNDING = 1e-9;

export async function measure(code: Code, metric: DeclaredMetric, sides: Comparison, output: Value): Promise<Measured> {
  const [file, name] = [code.file(metric.file), snakeCase(metric.id)];
  const more = (await file.functions())[name] ? [sides.arguments()] : [];
  const reply = await file.call(name, sides.truth, output, ...more);
  if ("raised" in reply) {
    if (reply.isBug) throw new TaskFault(metric.file, `raised in ${name}\n${reply.trace}`);
    return { problem: `raised ${reply.raised}`, trace: reply.trace };
  }
  const given = isArray(reply.value) && reply.value.data.length === 1 ? reply.value.data[0] : reply.value;
  if (given !== null && !["number", "boolean"].includes(typeof given)) return { problem: "returned no single number" };
  if (!Number.isFinite(Number(given ?? Number.NaN))) return { value: null };
  const [least, most] = rangeOf(metric);
  const value = Math.min(most, Math.max(least, Number(given)));
  if (Math.abs(value - Number(given)) <= ROUNDING) return { value };
  return { problem: `returned ${given}, outside its range of ${least} to ${most}`, outside: Number(given) };
}

export const rangeOf = ({ range: [least, most] }: DeclaredMetric) => [least ?? -Infinity, most ?? Infinity] as const;

/** The truth as a program would return it, with each array rolled along its first axis by this share of its length. */
export function truthAsOutput({ truth }: Comparison, roll = 0): Value {
  return mapArrays(truth, ({ data, shape }) => {
    const cut = Math.ceil(roll * shape[0]) * (data.length / shape[0] || 0);
    const rolled = new Float64Array(data.length);
    rolled.set(data.subarray(cut));
    rolled.set(data.subarray(0, cut), data.length - cut);
    return ndarray(rolled, shape);
  });
}

/** Outputs that no program made: a perfect one and a wrong one. */
const controlsOf = (sides: Comparison) => [() => truthAsOutput(sides), () => truthAsOutput(sides, 1 / 3)];

/** Whether the data leaves the metric undefined: it gives null for some control, and a figure for none. */
export async function isUndefined(code: Code, metric: DeclaredMetric, sides: Comparison): Promise<boolean> {
  let gaveNull = false;
  for (const control of [...controlsOf(sides), () => sides.example?.()]) {
    const output = await control();
    const measured = output === undefined ? undefined : await measure(code, metric, sides, output);
    if (!measured || "problem" in measured) continue;
    if (measured.value !== null) return false;
    gaveNull = true;
  }
  return gaveNull;
}

/** After a problem with a program's output: throws if the metric also has one with an output that must be usable. */
export async function blameTask(code: Code, metric: DeclaredMetric, sides: Comparison): Promise<void> {
  const example = await sides.example?.();
  for (const control of example === undefined ? controlsOf(sides) : [() => example]) {
    const measured = await measure(code, metric, sides, control());
    if (!("problem" in measured)) continue;
    const tried = example === undefined ? "an output made from the truth" : "the task's own example";
    const advice = example === undefined && sides.example ? UNLIKE_THE_TRUTH : "";
    const trace = measured.trace ? `\n${measured.trace}` : "";
    throw new TaskFault(
      metric.file,
      `${measured.problem} in ${snakeCase(metric.id)}, also for ${tried}${trace}${advice}`,
    );
  }
}

const UNLIKE_THE_TRUTH =
  "\nIf outputs are meant to be unlike the truth, define a simple version of the program's function in the kind's file.";
