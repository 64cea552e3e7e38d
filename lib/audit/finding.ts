import type { Metric } from "../metrics/metric.ts";
import type { Fault } from "../sandbox/channel.ts";
import { groupBy } from "../system/group.ts";
import type { Value } from "./compare.ts";
import { type Explanation, explain, ROUNDING, sharedTraits } from "./diagnose.ts";
import { type Property, propertiesOf, variantsOf } from "./properties.ts";
import type { Answer, Session } from "./session.ts";
import { type Disagreement, shrink } from "./shrink.ts";
import { conventionsOf, generated, type ProbedSuite } from "./subjects.ts";
import { type Agreement, type Ask, agreementWith, hangs, isRight, type Tried, trialsFor, tryAll } from "./trials.ts";

const PROPERTY_CASES = 20;

/** What the audit makes of one function, as plain data. */
export interface Finding {
  /** The form of input that it was given, and the names of its arguments. */
  input: string;
  arguments: string[];
  tolerance: number;
  tried: { vectors: number; generated: number; untried: number; answered: number };
  /** The conventions that it agrees with on every input that is not degenerate. */
  matches: string[];
  /** Nearest first. */
  conventions: Agreement[];
  /** Calls that threw, hung or returned no number where the nearest convention has one, grouped by what happened. */
  failures: (Fault & { count: number; first: string })[];
  /** Where it departs from some convention on inputs for which the definitions leave room. */
  degenerate?: { name: string; cases: { name: string; answer: Answer; expected: Record<string, Value> }[] };
  explanation?: Explanation;
  /** Every gap from the nearest convention is as small as rounding. */
  roundingOnly?: boolean;
  /** What every input on which it disagrees with the nearest convention has. */
  traits?: string[];
  smallest?: Disagreement;
  properties: Property[];
}

export interface FindingOptions {
  cases: number;
  seed: number;
  tolerance?: number;
  /** Only this one may match. */
  convention?: string;
}

/** Tries a function on the vectors and on generated inputs, and works out why it differs if it does. */
export async function judge(
  session: Session,
  suite: ProbedSuite,
  metric: Metric,
  options: FindingOptions,
): Promise<Finding> {
  const { probe } = suite;
  const { tolerance = suite.tolerance } = options;
  const names = options.convention ? [options.convention] : conventionsOf(suite, metric.id);
  const { truth, prediction, others = [], optional } = probe.signature(metric.id);
  const rest = [...others, ...(optional && session.takesOptional ? [optional] : [])];
  const asking =
    (order: string[]): Ask =>
    (input) =>
      session.ask(order.map((name) => probe.arguments[name](input)));
  const ask = asking([...truth, ...prediction, ...rest]);
  const all = trialsFor(suite, metric.id, options.cases, options.seed);
  const ordinary = all.filter(({ input }) => !probe.degenerate?.test(input));
  const tried = await tryAll(ask, ordinary);
  const finished = tried.length === ordinary.length && !tried.some(({ answer }) => hangs(answer));
  const conventions = names
    .map((name) => agreementWith(name, tried, tolerance))
    .sort((a, b) => a.distance - b.distance);
  const matches = conventions.filter(({ agrees }) => agrees === ordinary.length).map(({ convention }) => convention);
  const found: Partial<Finding> = {};

  if (matches.length === 0 && !tried.some(({ answer }) => hangs(answer))) {
    const askSwapped = truth.length === prediction.length ? asking([...prediction, ...truth, ...rest]) : undefined;
    const nearestFirst = conventions.map(({ convention }) => convention);
    found.explanation = await explain({ suite, metric: metric.id, tried, tolerance }, nearestFirst, askSwapped);
    const isMeant = ({ convention }: Agreement) => Number(convention === found.explanation?.convention);
    conventions.sort((a, b) => isMeant(b) - isMeant(a));
  }
  const [{ convention: nearest }] = conventions;
  const wrong = tried.filter(({ answer, expected }) => !isRight(answer, expected[nearest], tolerance));
  if (matches.length === 0) {
    found.roundingOnly = wrong.every(({ answer, expected }) => isRight(answer, expected[nearest], ROUNDING));
    found.traits = sharedTraits(suite, tried, wrong);
    found.smallest = await shrink(suite, ask, wrong, { metric: metric.id, convention: nearest, tolerance });
  }
  const properties = finished ? await theirProperties(ask, suite, metric, nearest, options.seed, tolerance) : [];
  if (finished && probe.degenerate) {
    const cases = (
      await tryAll(
        ask,
        all.filter((trial) => !ordinary.includes(trial)),
      )
    )
      .filter(({ answer, expected }) =>
        (matches.length > 0 ? matches : [nearest]).some((name) => !isRight(answer, expected[name], tolerance)),
      )
      .map(({ name, answer, expected }) => ({ name, answer, expected }));
    if (cases.length > 0) found.degenerate = { name: probe.degenerate.name, cases };
  }
  const vectors = tried.filter(({ isVector }) => isVector).length;
  return {
    input: suite.id,
    arguments: [...truth, ...prediction, ...rest],
    tolerance,
    tried: {
      vectors,
      generated: tried.length - vectors,
      untried: ordinary.length - tried.length,
      answered: tried.filter(({ answer }) => "value" in answer).length,
    },
    matches,
    conventions,
    failures: failuresAmong(wrong),
    ...found,
    properties,
  };
}

function failuresAmong(wrong: Tried[]): Finding["failures"] {
  const faults = wrong.flatMap(({ name, answer }) => ("value" in answer ? [] : { ...answer, first: name }));
  // Messages that differ only in their numbers are one failure.
  const groups = groupBy(faults, ({ message }) => message.replace(/[\d.]+/g, ""));
  return [...groups.values()].map((alike) => ({ ...alike[0], count: alike.length }));
}

async function theirProperties(
  ask: Ask,
  suite: ProbedSuite,
  metric: Metric,
  convention: string,
  seed: number,
  tolerance: number,
) {
  const inputs = generated(suite, PROPERTY_CASES, seed);
  const values: Record<string, (Value | undefined)[]> = {};
  for (const [property, changed] of variantsOf(suite, inputs)) {
    const tried = await tryAll(
      ask,
      changed.map((input) => ({ name: property, input, expected: {}, isVector: false })),
    );
    values[property] = tried.map(({ answer }) => ("value" in answer ? answer.value : undefined));
  }
  return propertiesOf(suite, metric, convention, { inputs, values }, tolerance);
}
