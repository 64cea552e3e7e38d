// From the names that a user gives to the methods, metrics and cases that are ranked.
import { type BoardCases, type Leaderboard, rankBoard } from "../ranking/board.ts";
import { findMethod, fullestBoard, narrowed } from "../ranking/choice.ts";
import { boardsOf, readLeaderboard, standingsOf } from "../ranking/rank.ts";
import type { Standings } from "../ranking/standings.ts";
import { choosePrograms } from "../run/programs.ts";
import { type RunOptions, runPrograms } from "../run/run-program.ts";
import type { ProgramOptions } from "../sandbox/program.ts";
import { InputError, needNamed, unknownName } from "../system/errors.ts";
import { filterCases } from "../task/cases.ts";
import { type CommonOptions, casesHere, withTask } from "./open.ts";

export interface ChoiceOptions extends CommonOptions, RunOptions, Pick<ProgramOptions, "include" | "params"> {
  /** Only these methods: entries, published methods, or programs, which are then run. */
  only?: string[];
  /** Only these metrics, of which the first ranks. */
  metrics?: string[];
  /** Only this board: "full", or one that the task declares. */
  board?: string;
}

/** Whether the name stands for a program that has no results yet: a file, or one of the task's baselines. */
export function isProgram({ task, everyone }: Leaderboard, name: string): boolean {
  const isDeclared = task.baselines.some((each) => each.program && each.name === name);
  if (isDeclared) return !everyone.some((each) => each.name === name && each.evidence === "run");
  return /\.(py|m?[jt]s)$/.test(name) && !findMethod(everyone, name);
}

/** The methods that `names` give, in their order, and the leaderboard that they are ranked on. */
export async function chooseMethods(given: string, stored: Leaderboard, names: string[], options: ChoiceOptions) {
  const files = [...new Set(names.filter((name) => isProgram(stored, name)))];
  const { leaderboard, runs } =
    files.length === 0
      ? { leaderboard: stored, runs: [] }
      : await withTask(given, options, async (open) => {
          const isTaken = (name: string) => names.some((other) => other === name && !files.includes(other));
          const programs = choosePrograms(open.task, files, { include: options.include, params: options.params }).map(
            (program, at) => (isTaken(program.name) ? { ...program, name: files[at] } : program),
          );
          const runs = await runPrograms(open, programs, casesHere(open, options), options);
          // Data may have been downloaded meanwhile.
          const fresh = await readLeaderboard(open);
          return { leaderboard: { ...fresh, references: [...runs, ...fresh.everyone] }, runs };
        });
  const known = leaderboard.everyone.map(({ name }) => name);
  const methods = names.map((name) => {
    const method = files.includes(name) ? runs[files.indexOf(name)] : findMethod(leaderboard.everyone, name);
    if (!method) throw new InputError(`${leaderboard.task.id}: ${unknownName("method", name, known)}`);
    return method;
  });
  return { leaderboard, methods };
}

/** The boards that `board`, `family` and `case` choose among these leaderboards' own. */
export function chosenBoards(leaderboards: Leaderboard[], { board, family, case: cases }: ChoiceOptions): BoardCases[] {
  const all = [...new Map(leaderboards.flatMap(boardsOf).map((each) => [each.id, each])).values()];
  const boards = board === undefined ? all : [needNamed("board", board, all)];
  if (!family && !cases) return boards;
  return [{ id: "chosen", title: "chosen cases", cases: filterCases(boards[0].cases, { families: family, cases }) }];
}

/** Standings of just what was chosen. With `only` they have one board: the one that ranks most of those methods. */
export async function chosenStandings(given: string, stored: Leaderboard, options: ChoiceOptions) {
  const { only, metrics } = options;
  narrowed(stored, undefined, metrics); // refuses a wrong metric before anything runs
  const found = only?.length ? await chooseMethods(given, stored, only, options) : undefined;
  const leaderboard = narrowed(found?.leaderboard ?? stored, found?.methods, metrics);
  let boards = chosenBoards([leaderboard, stored], options);
  if (found) {
    const { id } = fullestBoard(boards.map((board) => rankBoard(leaderboard, board)));
    boards = boards.filter((board) => board.id === id);
  }
  const standings: Standings = standingsOf(leaderboard, boards);
  return { leaderboard, boards, standings };
}
