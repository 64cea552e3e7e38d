import type { Case } from "../kinds/kind.ts";
import { familiesOf } from "../task/cases.ts";

/** How much of a task a set of cases covers. */
export interface Coverage {
  have: number;
  of: number;
  /** The families with no case in the set. */
  missingFamilies: string[];
  families: Record<string, { have: number; of: number }>;
}

export function coverageOf(all: Pick<Case, "family">[], some: Pick<Case, "family">[]): Coverage {
  const families = Object.fromEntries(familiesOf(all).map((family) => [family, { have: 0, of: 0 }]));
  for (const { family } of all) families[family].of++;
  for (const { family } of some) families[family].have++;
  const missingFamilies = Object.keys(families).filter((family) => families[family].have === 0);
  return { have: some.length, of: all.length, missingFamilies, families };
}

/** @example describeCoverage(coverage) // "197 of 350 cases; none of Daphnet, LTDB" */
export function describeCoverage({ have, of, missingFamilies }: Coverage): string {
  if (have === of) return of === 1 ? "1 case" : `${of} cases`;
  return `${have} of ${of} cases${missingFamilies.length > 0 ? `; none of ${missingFamilies.join(", ")}` : ""}`;
}
