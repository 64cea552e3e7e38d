import { InputError } from "../system/errors.ts";
import { readSummary, type SearchSummary } from "./summary.ts";

export interface ComparedRun extends SearchSummary {
  folder: string;
  /** The best score within as many attempts as the shortest run made. */
  matched: { iterations: number; score: number };
}

/** Finished or logged runs side by side. They have to share their validation cases, or their scores would not compare. */
export function readRuns(folders: string[]): ComparedRun[] {
  const runs = folders.map((folder) => ({ folder, ...readSummary(folder) }));
  const other = runs.find(({ objective }) => objective !== runs[0].objective);
  if (other) {
    throw new InputError(
      `${runs[0].folder} (${runs[0].task}) and ${other.folder} (${other.task}) were scored on different validation cases, so they do not compare`,
    );
  }
  const iterations = Math.min(...runs.map((run) => run.iterations));
  return runs.map((run) => ({ ...run, matched: { iterations, score: run.curve[iterations].best } }));
}
