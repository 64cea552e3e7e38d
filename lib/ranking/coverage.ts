import type { Case } from "../kinds/kind.ts";
import { counted } from "../system/figures.ts";
import { familiesOf } from "../task/cases.ts";

/** How much of a task a set of cases covers. */
export interface Coverage {
  have: number;
  of: number;
  /** Families are counted where the task's cases cannot be listed, and only figures per family are known. */
  unit?: "cases" | "families";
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

/** @example extentOf(coverage) // "197 of 350 cases" */
export function extentOf({ have, of, unit = "cases" }: Pick<Coverage, "have" | "of" | "unit">): string {
  return have < of ? `${have} of ${of} ${unit}` : counted(of, unit === "cases" ? "case" : "family", unit);
}

/** @example describeCoverage(coverage) // "197 of 350 cases; none of Daphnet, LTDB" */
export function describeCoverage(coverage: Coverage): string {
  return [extentOf(coverage), coverage.missingFamilies.join(", ")].filter(Boolean).join("; none of ");
}
