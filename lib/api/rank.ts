import { boardFolders, listLeaderboards } from "../entries/places.ts";
import type { Leaderboard } from "../ranking/board.ts";
import { caseList, type MethodCase } from "../ranking/case-list.ts";
import { findMethod } from "../ranking/choice.ts";
import { MissingFiles, readLeaderboard, standingsOf } from "../ranking/rank.ts";
import type { Standings } from "../ranking/standings.ts";
import { isCurrent, readStandings, writeStandings } from "../ranking/standings-file.ts";
import { abridge, InputError, needNamed, unknownName, unlessBadInput } from "../system/errors.ts";
import { shellWord } from "../system/names.ts";
import { type FormatOptions, formatStandings } from "../views/formats.ts";
import { type ChoiceOptions, chosenBoards, chosenStandings, isProgram } from "./choose.ts";
import { withListing } from "./open.ts";

export interface RankOptions extends ChoiceOptions {
  /** Write nothing. */
  check?: boolean;
  /** Also list each method's figures on each case. */
  perCase?: boolean;
}

export interface RankResult {
  task: string;
  /** With `family`, `case`, `only` or `metrics` they are of just what was chosen, and are not the ones that are stored. */
  standings?: Standings;
  /** Whether the stored standings were current already. With `only` or `metrics` they are left alone, and it is false. */
  current: boolean;
  /** The files without which it could not be ranked again. The standings are then the stored ones. */
  missing?: string;
  cases?: MethodCase[];
}

/** The ids of the tasks that have a leaderboard in the current folder. */
export const workspaceTasks = (): string[] => listLeaderboards(boardFolders().slice(0, 1));

/** Computes a task's standings, and writes them to `leaderboards/<task>/standings.json`. */
export function rank(given: string, options: RankOptions = {}): Promise<RankResult> {
  const { check, board, perCase } = options;
  const isNarrowed = Boolean(options.only?.length || options.metrics?.length);
  const isChoice = isNarrowed || Boolean(options.family || options.case);
  if (check && isNarrowed)
    throw new InputError("--check is about the whole standings, so it takes no --only or --metrics");
  const only = (standings: Standings) =>
    board === undefined ? standings : { ...standings, boards: [needNamed("board", board, standings.boards)] };
  return withListing(given, options, async (open) => {
    const { task } = open;
    const readStored = () => readStandings(task.id, boardFolders(task));
    const leaderboard = await readLeaderboard(open).catch((error) =>
      error instanceof MissingFiles ? error : Promise.reject(error),
    );
    if (leaderboard instanceof MissingFiles) {
      const stored = readStored();
      if (!check && (!stored || isChoice || perCase)) throw leaderboard;
      return { task: task.id, standings: stored && only(stored), current: false, missing: leaderboard.message };
    }
    const whole = isNarrowed ? undefined : standingsOf(leaderboard);
    const current =
      whole !== undefined &&
      isCurrent(
        unlessBadInput(readStored, () => {}),
        whole,
      );
    if (whole && !check) {
      writeStandings(whole);
      tellOfBaselines(given, leaderboard, options);
    }
    const chosen =
      whole && !isChoice
        ? { leaderboard, boards: chosenBoards([leaderboard], options), standings: only(whole) }
        : await chosenStandings(given, leaderboard, options);
    const cases = perCase ? caseList(chosen.leaderboard, chosen.boards[0].cases) : undefined;
    return { task: task.id, standings: chosen.standings, current, cases };
  });
}

/** A program that the task declares has no row until it is submitted. */
function tellOfBaselines(given: string, leaderboard: Leaderboard, { onNotice }: RankOptions): void {
  const { task } = leaderboard;
  const lacking = task.baselines.flatMap(({ program, name = "" }) =>
    program && isProgram(leaderboard, name) ? name : [],
  );
  // Where the cases cannot even be listed, nothing can be submitted.
  if (lacking.length === 0 || leaderboard.unit === "families") return;
  const commands = lacking.map((name) => `  podium submit ${shellWord(given)} ${shellWord(name)}`);
  onNotice?.(
    [`${task.id} declares baselines that have no entry yet: ${abridge(lacking)}. To add them:`, ...commands].join("\n"),
  );
}

/** `rank` for each task. Of several tasks, each takes those of `only` and `metrics` that it has. */
export async function rankEach(tasks: string[], options: RankOptions = {}): Promise<RankResult[]> {
  const choices = tasks.length > 1 && (options.only || options.metrics) ? await choicesOf(tasks, options) : [];
  const results: RankResult[] = [];
  for (const [at, given] of tasks.entries()) results.push(await rank(given, { ...options, ...choices[at] }));
  return results;
}

async function choicesOf(tasks: string[], options: RankOptions) {
  const leaderboards: Leaderboard[] = [];
  for (const given of tasks) leaderboards.push(await withListing(given, options, readLeaderboard));
  function shared(
    what: string,
    given: string[] | undefined,
    has: (each: Leaderboard, name: string) => unknown,
    known: string[],
  ) {
    const stranger = given?.find((name) => !leaderboards.some((each) => has(each, name)));
    if (stranger !== undefined) throw new InputError(unknownName(what, stranger, [...new Set(known)]));
    return leaderboards.map((each) => {
      const own = given?.filter((name) => has(each, name));
      if (own?.length === 0) throw new InputError(`${each.task.id} has none of the chosen ${what}s`);
      return own;
    });
  }
  const names = leaderboards.flatMap(({ everyone }) => everyone.map(({ name }) => name));
  const ids = leaderboards.flatMap(({ task }) => task.metrics.map(({ id }) => id));
  const only = shared(
    "method",
    options.only,
    (each, name) => isProgram(each, name) || findMethod(each.everyone, name),
    names,
  );
  const metrics = shared("metric", options.metrics, ({ task }, id) => task.metrics.some((each) => each.id === id), ids);
  return tasks.map((_, at) => ({ only: only[at], metrics: metrics[at] }));
}

/** What `podium rank` prints for these tasks. */
export async function table(tasks: string[], options: RankOptions & FormatOptions = {}): Promise<string> {
  const results = await rankEach(tasks, options);
  for (const { missing } of results) if (missing) options.onNotice?.(missing);
  return formatStandings(
    results.flatMap(({ standings }) => standings ?? []),
    options,
  );
}
