import type { KnownCase } from "../run/open-task.ts";
import type { Results } from "../run/results.ts";
import type { Leaderboard } from "./board.ts";
import { bearsOn } from "./standings.ts";
import { type CountedResult, countedOn } from "./validity.ts";

/** One method on one case, as it counts. `apart` is the reason why any of its figures does not compare. */
export type MethodCase = CountedResult & Pick<Results, "name" | "evidence"> & { apart?: string };

export function caseList({ task, everyone }: Leaderboard, cases: KnownCase[]): MethodCase[] {
  return everyone.flatMap(({ name, evidence, notes }, at) =>
    countedOn(task, cases, everyone[at]).cases.flatMap((result) => {
      const ids = Object.keys(result?.metrics ?? {});
      const note = notes.find(
        (each) => each.type === "apart" && ids.some((id) => bearsOn(each, result?.family ?? "", id)),
      );
      return result ? { ...result, name, evidence, apart: note?.text } : [];
    }),
  );
}
