import type { Arrays } from "../data/arrays.ts";
import type { Scores } from "../metrics/metric.ts";

export type CaseStatus = "ok" | "error" | "invalid" | "timeout" | "memory";

/** A case's items are merged into at most this many blocks, which keeps entries small and is plenty to resample. */
export const MOST_BLOCKS = 32;

/** One program on one case with one seed. */
export interface CaseResult {
  status: CaseStatus;
  /** A failed case has each metric's worst value, and lacks the metrics that have none. */
  metrics: Scores;
  /** For the metrics of a case with several items. */
  tallies?: Record<string, { sums: number[]; weights: number[] }>;
  /** The program's own time. */
  seconds: number;
  /** Of the case's data. */
  digest: string;
  /** Why it failed. It follows the program's name, and `{case}` stands for the case's id. */
  message?: string;
  /** The end of what the program printed. */
  printed?: string;
  /** About the case, whatever the program: dropped rows, undefined metrics. */
  notes?: string[];
  /** Only when the run was asked to keep it. */
  prediction?: Arrays;
}

/** Ends the run of a candidate at the first case that it fails. */
export class CaseFailed extends Error {
  readonly id: string;
  readonly result: CaseResult;

  constructor(id: string, result: CaseResult) {
    super(failureMessage("the program", id, result));
    this.id = id;
    this.result = result;
  }
}

/** One result for all the seeds of a case: the first failure's status, and the mean of each figure. */
export function overSeeds(results: CaseResult[]): CaseResult {
  if (results.length === 1) return results[0];
  const mean = (values: number[]) => values.reduce((a, b) => a + b) / values.length;
  const metrics: Scores = {};
  for (const id of Object.keys(results[0].metrics)) {
    if (!results.every((result) => id in result.metrics)) continue;
    const values = results.map((result) => result.metrics[id]).filter((value) => value !== null);
    metrics[id] = values.length > 0 ? mean(values) : null;
  }
  const { tallies: _, ...shown } = results.find(({ status }) => status !== "ok") ?? results[0];
  return { ...shown, metrics, seconds: mean(results.map(({ seconds }) => seconds)) };
}

/** A failure as one sentence about the program and the case. */
export function failureMessage(program: string, caseId: string, { message = "" }: Pick<CaseResult, "message">): string {
  return `${program} ${message.replaceAll("{case}", () => caseId)}`;
}
