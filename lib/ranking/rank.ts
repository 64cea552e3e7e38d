import { join } from "node:path";
import { createFinder, type FinderOptions } from "../data/find/finder.ts";
import { readBelow, statBelow } from "../entries/guarded.ts";
import { entriesOf, readEntry } from "../entries/read-entry.ts";
import type { Case } from "../kinds/kind.ts";
import { InputError, located } from "../system/errors.ts";
import { shownPath } from "../system/paths.ts";
import { writeAtomic } from "../system/write.ts";
import { boardCases } from "../task/boards.ts";
import { listCases } from "../task/cases.ts";
import { readLock } from "../task/lock.ts";
import type { Task } from "../task/task.ts";
import { describeAggregate, overallBetter } from "./aggregation.ts";
import { placeOn } from "./board.ts";
import type { Contender } from "./contender.ts";
import { contendersOf, readOutside } from "./field.ts";
import { onSameData } from "./same-data.ts";
import type { Board, Standings } from "./standings.ts";
import { boardFolders, compactJson, foldersOf, STANDINGS_FILE, STANDINGS_MEBIBYTES } from "./standings-file.ts";
import { withStatistics } from "./statistics.ts";

/** A file that the standings depend on is not here. The message says which, and where to get it. */
export class MissingFiles extends InputError {}

export interface Field {
  task: Task;
  /** Where the cases cannot be listed, one for each family that figures are quoted for. */
  cases: Case[];
  unit: Board["coverage"]["unit"];
  contenders: Contender[];
}

/** The task's cases, or else what is missing to list them. No data is downloaded unless the list needs it. */
export async function casesOrMissing(task: Task, options: FinderOptions): Promise<Case[] | MissingFiles> {
  const finder = createFinder(task.folders.datasets, { ...options, download: options.download && "needed" });
  try {
    return await listCases(task, finder);
  } catch (error) {
    if (!(error instanceof InputError) || finder.missing.size === 0) throw error;
    // The last file asked for is the one that stopped the listing. Ranking can do without the others.
    return new MissingFiles([...finder.missing.values()].at(-1));
  }
}

/** Reads all that a task's standings are computed from. */
export async function readField(task: Task, options: FinderOptions = {}): Promise<Field> {
  const entries = entriesOf(task).map((place) => readEntry(place));
  const listed = await casesOrMissing(task, options);
  const unlisted = listed instanceof MissingFiles;
  // Figures per family can be ranked without the cases, if no family's weight depends on how many it has.
  const needsCases =
    task.aggregate !== "families" || task.boards.length > 0 || entries.some(({ rows }) => rows.length > 0);
  if (unlisted && needsCases) throw listed;
  const outside = await readOutside(task, unlisted ? undefined : listed, options);
  if (outside.missing.length > 0) throw new MissingFiles(outside.missing.join("\n"));
  const contenders = onSameData(contendersOf(task, entries, outside), readLock(task));
  if (!unlisted) return { task, cases: listed, unit: "cases", contenders };
  const quoted = outside.quoted.size > 0 ? [...outside.quoted.values()] : contenders;
  const families = new Set(quoted.flatMap(({ figures }) => figures.flatMap(({ family }) => family || [])));
  if (families.size === 0) throw listed;
  const cases = [...families].map((family) => ({ id: family, family, files: [], recipe: undefined }));
  return { task, cases, unit: "families", contenders };
}

/** A board on some of the field's cases, with its statistics. */
export function boardOn(
  { task, cases: all, unit, contenders }: Field,
  id: string,
  title: string,
  cases: Case[],
): Board {
  const board = withStatistics(placeOn(task, all, { id, title, cases }, contenders));
  return { ...board, coverage: { ...board.coverage, unit } };
}

export function standingsOf(field: Field): Standings {
  const { task, cases, unit } = field;
  const { id, title, description, kind, fingerprint, aggregate, reference } = task;
  const partial = task.boards.map((board) =>
    located(`${shownPath(task.file)}: board "${board.id}": `, () => {
      const chosen = boardCases(cases, board);
      if (chosen.length === 0) throw new InputError("it has no case");
      return { ...board, cases: chosen };
    }),
  );
  return {
    version: 1,
    task: {
      ...{ id, title, description, kind: kind.id, kindTitle: kind.title, fingerprint },
      protocol: kind.describe(task.protocol),
      ...{ aggregate, aggregation: describeAggregate(task), reference },
    },
    metrics: task.metrics.map((metric) => ({
      id: metric.id,
      title: metric.title,
      summary: metric.summary,
      better: metric.better,
      overallBetter: overallBetter(task, metric),
    })),
    boards: [{ id: "full", title: `All ${unit}`, cases }, ...partial].map((each) =>
      boardOn(field, each.id, each.title, each.cases),
    ),
  };
}

/** Whether the stored standings are these, byte for byte. */
export function isCurrent(task: Task, standings: Standings): boolean {
  const folder = foldersOf(task).find((each) => statBelow(each, task.id, STANDINGS_FILE));
  return (
    folder !== undefined && readBelow(folder, [task.id, STANDINGS_FILE], STANDINGS_MEBIBYTES) === compactJson(standings)
  );
}

/** Writes the standings into the workspace, and returns their path. */
export function writeStandings(standings: Standings): string {
  const [boards] = boardFolders();
  // A link in the file's place would be written through.
  statBelow(boards, standings.task.id, STANDINGS_FILE);
  const path = join(boards, standings.task.id, STANDINGS_FILE);
  writeAtomic(path, compactJson(standings));
  return path;
}
