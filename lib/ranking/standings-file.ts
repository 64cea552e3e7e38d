import { join } from "node:path";
import { compactJson } from "../entries/compact-json.ts";
import { readJsonBelow, statBelow } from "../entries/guarded.ts";
import { boardFolders } from "../entries/places.ts";
import type { Results } from "../run/results.ts";
import { groupBy } from "../system/group.ts";
import { writeAtomic } from "../system/write.ts";
import { meanOf } from "./aggregation.ts";
import type { Standings } from "./standings.ts";

export const STANDINGS_FILE = "standings.json";
const MEBIBYTES = 64;

/** A task's stored standings, from the first folder that has them. */
export function readStandings(task: string, folders = boardFolders()): Standings | undefined {
  const folder = folders.find((each) => statBelow(each, task, STANDINGS_FILE));
  const stored = folder ? (readJsonBelow(folder, [task, STANDINGS_FILE], MEBIBYTES, 2) as Standings) : undefined;
  // Format 1 has each caveat as a sentence.
  for (const board of stored?.version === 1 ? (stored.boards ?? []) : [])
    board.caveats = board.caveats?.map((text) => ({ text: String(text), where: {} }));
  return stored;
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

/** Whether the stored standings are these. Those of format 1 have fewer keys, so there the figures and ranks decide. */
export function isCurrent(stored: Standings | undefined, fresh: Standings): boolean {
  const figuresOf = ({ task, boards }: Standings) => [
    task.fingerprint,
    boards.flatMap(({ id, rows, shared }) =>
      shared ? [] : [id, rows.map((row) => JSON.stringify([row.id, row.rank, row.overall, row.families])).sort()],
    ),
  ];
  const [was, now] = stored?.version === 1 ? [stored, fresh].map(figuresOf) : [stored, fresh];
  return JSON.stringify(was) === JSON.stringify(now);
}

/** Whether the standings were computed from this entry. Format 1 recorded no entries, so there its family means decide. */
export function isComputedFrom({ entries, boards: [full] }: Standings, { entry, cases, figures }: Results): boolean {
  if (entries) return entries[entry?.folder as string] === entry?.digest;
  const stored = Object.entries(full.rows.find((row) => row.entry === entry?.folder)?.families ?? {});
  const byFamily = groupBy(cases, ({ family }) => family);
  return stored.every(([family, scores]) =>
    Object.entries(scores).every(([id, value]) => {
      const values = (byFamily.get(family) ?? []).flatMap(({ metrics }) => metrics[id] ?? []);
      const own =
        values.length > 0
          ? meanOf(values)
          : figures.find((each) => each.family === family && each.metric === id)?.value;
      return !entry?.edited && (own === undefined || Math.abs(own - (value as number)) <= 1e-8 * Math.abs(own));
    }),
  );
}
