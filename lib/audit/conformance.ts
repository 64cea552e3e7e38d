import type { Suite } from "../kinds/auditor.ts";
import type { Kind } from "../kinds/kind.ts";
import { agrees, gapBetween, largestOf } from "./compare.ts";

/** Stands for the convention of a metric that declares none. */
const ANY = "any";

/** One metric under one convention, against the reference vectors. */
export interface Conformance {
  metric: string;
  convention: string;
  /** The form of input; null where the kind has nothing to check the metric with. */
  input: string | null;
  /** The code that computed the vectors. */
  upstream: string[];
  vectors: number;
  largestError: number;
  /** The vectors that it misses. */
  missed: string[];
  passed: boolean;
}

/** Every declared metric and convention has a row, and fails unless some vector checks it. */
export function conformanceOf(kind: Pick<Kind, "metrics">, suites: Suite[]): Conformance[] {
  const rows = suites.flatMap((suite) => {
    const vectors = suite.vectors();
    return Object.entries(suite.conventions).flatMap(([convention, { upstream, metrics }]) => {
      const scored = vectors.flatMap(({ input, expected: { [convention]: want }, ...vector }) =>
        want
          ? [
              {
                reference: upstream,
                tolerance: suite.tolerance,
                ...vector,
                want,
                got: suite.score(input, convention, metrics),
              },
            ]
          : [],
      );
      return metrics.map((metric) => {
        const checks = scored.filter(({ want }) => metric in want);
        const missed = checks.filter(({ got, want, tolerance }) => !agrees(got[metric], want[metric], tolerance));
        return {
          metric,
          convention,
          input: suite.id,
          upstream: [...new Set(checks.map(({ reference }) => reference))],
          vectors: checks.length,
          largestError: largestOf(checks.map(({ got, want }) => gapBetween(got[metric], want[metric]))),
          missed: missed.map(({ name }) => name),
          passed: checks.length > 0 && missed.length === 0,
        };
      });
    });
  });
  const unchecked = kind.metrics.flatMap(({ id: metric, conventions }) =>
    (conventions.length > 0 ? conventions : [ANY])
      .filter((convention) => !rows.some((row) => row.metric === metric && [row.convention, ANY].includes(convention)))
      .map((convention) => ({ metric, convention, input: null, upstream: [], vectors: 0, largestError: 0 })),
  );
  return [...rows, ...unchecked.map((row) => ({ ...row, missed: [], passed: false }))];
}
