import { createFinder, type Finder } from "../data/find/finder.ts";
import type { Case } from "../kinds/kind.ts";
import { filterCases, listCases } from "../task/cases.ts";
import { loadTask, type Task } from "../task/task.ts";
import { downloadProgress } from "./progress.ts";

export interface OpenTask {
  task: Task;
  finder: Finder;
  /** Every case of the task, and those that the flags choose. Both include absent ones. */
  all: Case[];
  chosen: Case[];
}

/** What most commands start with: the task, its data found or downloaded, and its cases. */
export async function openTask(
  args: { task: string; family?: string[]; case?: string[] },
  download = true,
): Promise<OpenTask> {
  const task = loadTask(args.task);
  const finder = createFinder(task.folders.datasets, { download, onDownload: downloadProgress() });
  const all = await listCases(task, finder);
  return { task, finder, all, chosen: filterCases(all, { families: args.family, cases: args.case }) };
}
