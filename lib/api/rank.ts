import { boardFolders, listLeaderboards } from "../entries/places.ts";
import { caseList, type MethodCase } from "../ranking/case-list.ts";
import { boardsOf, MissingFiles, readLeaderboard, standingsOf } from "../ranking/rank.ts";
import type { Standings } from "../ranking/standings.ts";
import { isCurrent, readStandings, writeStandings } from "../ranking/standings-file.ts";
import { needNamed, unlessBadInput } from "../system/errors.ts";
import { filterCases } from "../task/cases.ts";
import { type CommonOptions, withListing } from "./open.ts";

export interface RankOptions extends CommonOptions {
  /** Write nothing. */
  check?: boolean;
  /** Only this board: "full", or one that the task declares. */
  board?: string;
  /** Also list each method's figures on each case. */
  perCase?: boolean;
}

export interface RankResult {
  task: string;
  /** With `family` or `case`, their one board is on just those cases, and is not the one that is stored. */
  standings?: Standings;
  /** Whether the stored standings were these already. */
  current: boolean;
  /** The files without which it could not be ranked again. The standings are then the stored ones. */
  missing?: string;
  cases?: MethodCase[];
}

/** The ids of the tasks that have a leaderboard in the current folder. */
export const workspaceTasks = (): string[] => listLeaderboards(boardFolders().slice(0, 1));

/** Computes a task's standings, and writes them to `leaderboards/<task>/standings.json`. */
export function rank(given: string, options: RankOptions = {}): Promise<RankResult> {
  const { check, family, board, perCase } = options;
  const isChoice = Boolean(family || options.case);
  const only = <Board extends { id: string }>(boards: Board[]) =>
    board === undefined ? boards : [needNamed("board", board, boards)];
  return withListing(given, options, async (open) => {
    const { task } = open;
    const readStored = () => readStandings(task.id, boardFolders(task));
    const leaderboard = await readLeaderboard(open).catch((error) =>
      error instanceof MissingFiles ? error : Promise.reject(error),
    );
    if (leaderboard instanceof MissingFiles) {
      const stored = readStored();
      if (!check && (!stored || isChoice || perCase)) throw leaderboard;
      return {
        task: task.id,
        standings: stored && { ...stored, boards: only(stored.boards) },
        current: false,
        missing: leaderboard.message,
      };
    }
    const whole = standingsOf(leaderboard);
    const current = isCurrent(
      unlessBadInput(readStored, () => {}),
      whole,
    );
    if (!check) writeStandings(whole);
    const chosen = {
      id: "chosen",
      title: "chosen cases",
      cases: filterCases(leaderboard.cases, { families: family, cases: options.case }),
    };
    const boards = only(isChoice ? [chosen] : boardsOf(leaderboard));
    const standings = isChoice ? standingsOf(leaderboard, boards) : { ...whole, boards: only(whole.boards) };
    return { task: task.id, standings, current, cases: perCase ? caseList(leaderboard, boards[0].cases) : undefined };
  });
}
