import { join } from "node:path";
import { digestOf } from "../data/digest.ts";
import type { LaunchOptions } from "../sandbox/launch.ts";
import { InputError, unknownName } from "../system/errors.ts";
import { writeAtomic } from "../system/write.ts";
import { type Finding, type FindingOptions, judge } from "./finding.ts";
import { type Answer, type Session, withSession } from "./session.ts";
import {
  conventionsOf,
  findMetric,
  isProbed,
  kindsNamed,
  type ProbedSuite,
  spellingsOf,
  suitesOf,
} from "./subjects.ts";
import type { Target } from "./target.ts";

export interface AgainstOptions extends FindingOptions, Pick<LaunchOptions, "sandbox"> {
  metric: string;
  kind?: string;
  /** The form of input. By default it is the metric's usual one, or another if the function refuses that. */
  input?: string;
  /** For one call. */
  seconds: number;
  /** The folder for the counterexample. */
  out: string;
}

export interface Counterexample {
  size: number;
  unit: string;
  answer: Answer;
  expected: number | null;
  file: string;
  /** The options with which `podium score` gives the expected value for the file. */
  options: string[];
}

export interface FunctionAudit extends Omit<Finding, "smallest"> {
  function: string;
  kind: string;
  metric: string;
  /** The forms of input that the metric has, and that were not tried. */
  otherInputs: string[];
  sandboxed: boolean;
  versions: Record<string, string>;
  counterexample?: Counterexample;
}

/** Audits someone else's function, and saves the smallest input on which it departs from the nearest convention. */
export async function auditTarget(target: Target, options: AgainstOptions): Promise<FunctionAudit> {
  const { kind, metric } = findMetric(options.metric, kindsNamed(options.kind));
  const forms = (await suitesOf(kind)).filter(isProbed).filter((suite) => conventionsOf(suite, metric.id).length > 0);
  const attempts: { suite: ProbedSuite; session: Session; finding: Finding }[] = [];
  for (const suite of chooseForms(forms, options)) {
    const { optional, ...always } = suite.probe.signature(metric.id);
    const settings = {
      ...options,
      optional,
      required: Object.values(always).flat().length,
      spellings: spellingsOf(metric),
    };
    const attempt = await withSession(target, settings, async (session) => ({
      suite,
      session,
      finding: await judge(session, suite, metric, options),
    }));
    attempts.push(attempt);
    if (!isRefused(attempt.finding)) break;
  }
  const { suite, session, finding } = attempts.find((each) => !isRefused(each.finding)) ?? attempts[0];
  const { smallest, ...rest } = finding;
  const { sandboxed, versions } = session;
  const otherInputs = forms.filter((form) => !attempts.some((each) => each.suite === form)).map(({ id }) => id);
  const audit = { function: target.name, kind: kind.id, metric: metric.id, ...rest, otherInputs, sandboxed, versions };
  if (!smallest) return audit;
  const { input, answer, expected } = smallest;
  const saved = suite.probe.save(input, metric.id, finding.conventions[0].convention);
  // Named after its content, so that it never replaces another file.
  const file = join(options.out, `counterexample-${metric.id}-${digestOf(saved.text).slice(0, 6)}.${saved.extension}`);
  writeAtomic(file, saved.text);
  const flags = [`--kind ${kind.id}`, ...saved.options, `--metric ${metric.id}`];
  return {
    ...audit,
    counterexample: { size: suite.size(input), unit: suite.unit, answer, expected, file, options: flags },
  };
}

/** It threw on most inputs, as a function does that wants another form. */
function isRefused({ failures, tried, explanation }: Finding): boolean {
  const thrown = failures.reduce((sum, { status, count }) => sum + (status === "error" ? count : 0), 0);
  return !explanation && thrown > tried.answered;
}

function chooseForms(forms: ProbedSuite[], { metric, input, convention }: AgainstOptions): ProbedSuite[] {
  if (forms.length === 0) throw new InputError(`${metric} is checked against its vectors only, and takes no --against`);
  const ids = forms.map(({ id }) => id);
  if (input !== undefined && !ids.includes(input))
    throw new InputError(`--input: ${unknownName(`form of ${metric}`, input, ids)}`);
  const chosen = forms.filter(({ id }) => (input ?? id) === id);
  const known = [...new Set(chosen.flatMap((suite) => conventionsOf(suite, metric)))];
  if (convention === undefined) return chosen;
  if (!known.includes(convention)) throw new InputError(unknownName(`convention of ${metric}`, convention, known));
  return chosen.filter((suite) => conventionsOf(suite, metric).includes(convention));
}
