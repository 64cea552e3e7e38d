import type { KnownCase } from "../run/open-task.ts";
import { groupBy } from "../system/group.ts";

/** The groups of cases whose data is identical. Statistics take cases as independent, which copies are not. */
export function copiesAmong(cases: KnownCase[]): KnownCase[][] {
  return [...groupBy(cases, ({ digest }) => digest)].flatMap(([digest, group]) =>
    digest && group.length > 1 ? [group] : [],
  );
}
