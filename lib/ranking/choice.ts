// A leaderboard narrowed to some methods and metrics. It is ranked afresh, so its ranks and tests are among those alone.
import type { Results } from "../run/results.ts";
import { InputError, needNamed } from "../system/errors.ts";
import { type Leaderboard, rowIds } from "./board.ts";
import type { Board } from "./standings.ts";

/** The method with this name or row id, or else the one whose name differs only in capitals. */
export function findMethod(everyone: Results[], given: string): Results | undefined {
  const name = given.normalize();
  const ids = rowIds(everyone);
  const tests = [
    (each: Results) => each.name === name,
    (_: Results, at: number) => ids[at] === name,
    (each: Results) => each.name.toLowerCase() === name.toLowerCase(),
  ];
  const found = tests.map((test) => everyone.filter(test)).find(({ length }) => length > 0) ?? [];
  // An entry's id is its name, so of two namesakes that one is meant.
  const meant = found.length > 1 ? everyone[ids.indexOf(name)] : found[0];
  if (meant || found.length === 0) return meant;
  const both = found.map((each) => `"${ids[everyone.indexOf(each)]}" (${each.evidence})`);
  throw new InputError(`"${given}" could be ${both.join(" or ")}; give one of those`);
}

/** `methods` may hold fresh runs. Skill stays measured against the task's own program, chosen or not. */
export function narrowed(leaderboard: Leaderboard, methods?: Results[], metricIds?: string[]): Leaderboard {
  const { task, everyone, references = everyone } = leaderboard;
  const metrics = metricIds?.length
    ? [...new Set(metricIds)].map((id) => needNamed("metric", id, task.metrics))
    : task.metrics;
  const choice = methods && {
    everyone: [...new Set(methods)],
    chosenFrom: new Set([...everyone, ...methods]).size,
  };
  return { ...leaderboard, task: { ...task, metrics }, references, ...choice };
}

/** The board that scores highest, by the first score and then the next. Of equals, the first. */
function highest(boards: Board[], scoresOf: (board: Board) => number[]): Board {
  const scores = new Map(boards.map((board) => [board, scoresOf(board)]));
  const lead = (a: number[] = [], b: number[] = []) => b.map((score, at) => score - a[at]).find(Boolean) ?? 0;
  return boards.toSorted((a, b) => lead(scores.get(a), scores.get(b)))[0];
}

const rankedOn = ({ rows }: Board) => rows.filter(({ rank }) => rank !== null);

/**
 * Where a task opens: on the largest board that ranks both runs and published methods, or else on the largest that ranks
 * anyone. A board of shared cases serves only where no declared one ranks anyone.
 */
export function openingBoard(boards: Board[]): Board {
  return highest(boards, (board) => {
    const sorts = new Set(rankedOn(board).map(({ evidence }) => evidence === "run")).size;
    return [Number(sorts > 0), Number(!board.shared), sorts, board.coverage.have];
  });
}

/** For chosen methods: the board that ranks most of them, a declared one if it can be, and the largest of those. */
export function fullestBoard(boards: Board[]): Board {
  return highest(boards, (board) => [rankedOn(board).length, Number(!board.shared), board.coverage.have]);
}
