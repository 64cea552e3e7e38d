import type { Arrays } from "../data/arrays.ts";
import type { DataFile } from "../data/find/data-file.ts";
import type { Scores } from "../metrics/metric.ts";
import type { Random } from "../system/random.ts";
import type { Argument } from "./contract.ts";
import type { ScoreOptions } from "./score-options.ts";

/** A function of an input. It is typed as a method, so that suites of different inputs can share a list. */
type Of<Input, Result> = { of(input: Input): Result }["of"];

/** An input, and what the upstream code gave for it under each convention. */
export interface Vector<Input> {
  name: string;
  input: Input;
  expected: Record<string, Scores>;
  /** The code that computed them, where that is not the convention's own. */
  reference?: string;
  /** In place of the suite's. */
  tolerance?: number;
  /** It rests on something that `arguments` does not pass, so it cannot judge someone else's function. */
  ownOnly?: boolean;
}

/** A way to get a metric wrong, and the value that it then has. */
export interface Mistake<Input> {
  name: string;
  score(input: Input): number | null;
}

/** What `podium audit` needs in order to try the metrics that share one form of input. */
export interface Suite<Input = unknown> {
  /** The form of input, such as `scores`. */
  id: string;
  /** For each convention, the code that it reproduces and the metrics that it reports. */
  conventions: Record<string, { upstream: string; metrics: string[] }>;
  /** The error that is allowed, for each 1 of the expected value and at least once. */
  tolerance: number;
  vectors(): Vector<Input>[];
  score(input: Input, convention: string, metrics: string[]): Scores;
  /** What `size` counts, such as `point`. */
  unit: string;
  size(input: Input): number;
  /** How to try someone else's function and the properties. Without it there are only the vectors. */
  probe?: Probe<Input>;
}

/** What someone else's function is given, in this order. */
export interface Signature {
  truth: string[];
  /** One for each of `truth`, where the two sides could be mixed up. */
  prediction: string[];
  others?: string[];
  /** Only a function that takes it gets it. */
  optional?: string;
}

export interface Probe<Input> {
  /** An input of about this size that is not degenerate. */
  generate(random: Random, size: number): Input;
  /** Valid inputs that are smaller or plainer, the boldest first. */
  simpler(input: Input): Iterable<Input>;
  /** Inputs on which the definitions leave room, such as labels of one class. They decide no verdict. */
  degenerate?: { name: string; test(input: Input): boolean };
  /** Features of an input, each as it completes "inputs with". */
  traits: Record<string, Of<Input, boolean>>;

  signature(metric: string): Signature;
  /** Each argument of any signature, by name. */
  arguments: Record<string, Of<Input, Argument>>;
  /** `seen` is one input on which a function went wrong, for mistakes that have a constant to find. */
  mistakes(metric: string, convention: string, seen: { input: Input; value: number }): Mistake<Input>[];
  /** The input as a file for `podium score`, and the options that it needs there. */
  save(input: Input, metric: string, convention: string): { extension: string; text: string; options: string[] };

  /** The same truth, predicted without fault. */
  perfect(input: Input): Input;
  /** Changes to an input that a metric may be blind to, by name. */
  invariances: Record<string, Of<Input, Input>>;
  /** Whether the definition promises an invariance or, for `perfect`, the best value. */
  promises(property: string, metric: string, convention: string): boolean;
  /** The greatest value on this input, where that is below the end of the metric's range. */
  most?(metric: string, input: Input): number | undefined;
}

/** One step of the working behind a score: a table, and what to read from it. */
export interface Working {
  title: string;
  note?: string;
  columns: string[];
  rows: (string | number | null)[][];
}

/** One way to score a task's predictions. */
export interface Reading<Protocol> {
  /** Where it is not the task's. Programs then run again, since they see other data. */
  protocol?: Protocol;
  /** The same predictions are scored under this one. */
  scoring?: Protocol;
  /** In place of the kind's own scoring. It may leave out a metric. */
  score?(data: Arrays, prediction: Arrays, metrics: string[]): Scores;
  /** Cases with one key are all scored by one prediction, merged from theirs. */
  merge?: { key(data: Arrays): string; predictions(all: Arrays[]): Arrays };
}

/** A kind's part in `podium audit` and `podium score --explain`. */
export interface Auditor<Protocol = unknown, Dataset = unknown> {
  /** Where a metric is in several, the first is its usual form. */
  suites: Suite[];
  explain(file: DataFile, options: ScoreOptions): Promise<Working[]>;
  /** The conventions that published figures for such a task follow, by name. The task's own comes first. */
  readings(protocol: Protocol): Record<string, Reading<Protocol>>;
  /** What is wrong with a case's own data, each as it completes "cases with". */
  flaws?(data: Arrays): string[];
  /** The greatest figure that a family can have, where a task shows it to be below the end of the metric's range. */
  most?(
    metric: string,
    family: string,
    protocol: Protocol,
    datasets: Dataset[],
  ): { value: number; why: string } | undefined;
}
