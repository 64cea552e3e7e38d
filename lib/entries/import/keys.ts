import { stemOf } from "../../data/find/files.ts";
import { plainName } from "../../data/table.ts";
import type { Case } from "../../kinds/kind.ts";
import { familiesOf } from "../../task/cases.ts";

const OVERALL = /^(overall|all|mean|average|avg\.?)$/i;

/** The task's cases and families, by the names that outside results give them. */
export interface Keys {
  ids: string[];
  families: string[];
  /** By its id, or by the name of its file. */
  caseNamed(name: string): Case | undefined;
  /** `""` is the whole task. */
  familyNamed(name: string): string | undefined;
}

/** Where the task's cases cannot be listed, any family is taken as it is spelt. */
export function keysOf(cases: Case[] | undefined): Keys {
  const byId = new Map(cases?.map((each) => [each.id, each]));
  const families = familiesOf(cases ?? []);
  const byName = new Map([
    ...families.map((each) => [plainName(each), each] as const),
    ...families.map((each) => [each, each] as const),
  ]);
  return {
    ids: [...byId.keys()],
    families,
    caseNamed: (name) => byId.get(name) ?? byId.get(name.replace(/\.[a-z]+$/i, "")) ?? byId.get(stemOf({ name })),
    familyNamed: (name) =>
      byName.get(name) ?? byName.get(plainName(name)) ?? (OVERALL.test(name) ? "" : cases || !name ? undefined : name),
  };
}
