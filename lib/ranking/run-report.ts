// Where fresh runs stand among a task's entries and the results that it quotes.
import { cachedEntry } from "../entries/cached-entry.ts";
import { readBaselines, withBaselines } from "../entries/import/baselines.ts";
import { entriesOf } from "../entries/places.ts";
import { type KnownCase, type OpenTask, withPins } from "../run/open-task.ts";
import type { Results } from "../run/results.ts";
import type { Run } from "../run/run-program.ts";
import { programDigest } from "../sandbox/program.ts";
import { unlessBadInput } from "../system/errors.ts";
import { type Leaderboard, rowIds } from "./board.ts";
import { sharedBoards, standingsOf } from "./rank.ts";
import { summariseRun } from "./run-summary.ts";
import type { Board, Standings } from "./standings.ts";

const MOST_SHARED_BOARDS = 3;

/** Everyone on the task's boards. What cannot be read or found is left out, with a notice. */
export async function readOthers(open: OpenTask, onNotice?: (notice: string) => void): Promise<Results[]> {
  const { results, missing } = await readBaselines(open);
  for (const notice of missing) onNotice?.(notice);
  const entries = entriesOf(open.task).flatMap(
    (place) =>
      unlessBadInput(
        () => cachedEntry(place),
        (message) => onNotice?.(`the entry ${place.folder} is left out: ${message}`),
      ) ?? [],
  );
  return withBaselines(open.task, entries, results);
}

export type RunReport = ReturnType<typeof reportRuns>;

/**
 * Reports on the first `count` of the runs; any other is the reference for skill. The boards of `standings` are those on
 * the cases that were run, on those that others share, and on the whole task. A run takes the place of its own entry.
 */
export function reportRuns({ task, all }: OpenTask, cases: KnownCase[], runs: Run[], count: number, others: Results[]) {
  const isOwn = (other: Results, { name, program }: Run) =>
    other.name === name && other.program !== undefined && programDigest(other.program) === programDigest(program);
  // A stored program keeps what its entry says of it, such as being a reconstruction.
  const fresh = runs
    .slice(0, count)
    .map((run) => ({ ...run, notes: others.find((other) => isOwn(other, run))?.notes ?? [] }));
  const everyone = [...fresh, ...others.filter((other) => !fresh.some((run) => isOwn(other, run)))];
  const leaderboard = { task, cases: withPins(task, all, cases), everyone, references: [...runs, ...others] };
  const shared = sharedBoards(leaderboard, cases, [cases]).slice(0, MOST_SHARED_BOARDS);
  const whole = cases.length < all.length ? [{ id: "full", title: "All cases", cases: leaderboard.cases }] : [];
  const standings = standingsOf(leaderboard, [{ id: "run", title: task.title, cases }, ...shared, ...whole], false);
  const { boards } = standings;
  const ids = rowIds(fresh);
  const standingOn = ({ rows }: Board) =>
    rows
      .filter(({ id, rank }) => rank !== null || ids.includes(id))
      .map(({ id, name, rank, evidence, entry, overall, notes }) => ({
        id,
        name,
        rank,
        evidence,
        entry,
        overall,
        notes,
      }));
  const results = fresh.map((run, at) => {
    const rowOn = (board?: Board) => board?.rows.find(({ id }) => id === ids[at]);
    const { rank, places } = rowOn(boards[0]) ?? {};
    const { bounds } = rowOn(whole.length > 0 ? boards.at(-1) : boards[0]) ?? {};
    return { id: ids[at], rank, places, bounds, ...summariseRun(task, cases, run, runs) };
  });
  return {
    task: task.id,
    fingerprint: task.fingerprint,
    aggregate: task.aggregate,
    coverage: boards[0].coverage,
    caveats: [...new Set(cases.flatMap(({ caveat }) => caveat ?? []))],
    results,
    standing: standingOn(boards[0]),
    shared: boards.flatMap((board) => (board.shared ? { coverage: board.coverage, standing: standingOn(board) } : [])),
    apart: boards[0].apart.map(({ name, reason }) => ({ name, reason })),
    comparison: count > 1 ? compareRuns(leaderboard, fresh, cases) : undefined,
    standings,
  };
}

/** The runs ranked among themselves, each with its paired test against the best. */
export function compareRuns(leaderboard: Leaderboard, runs: Run[], cases: KnownCase[]): Standings {
  return standingsOf({ ...leaderboard, everyone: runs }, [{ id: "run", title: leaderboard.task.title, cases }]);
}
