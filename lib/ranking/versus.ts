// Any two methods, on the cases that both have. Every figure and test comes from ranking just these two.
import type { KnownCase } from "../run/open-task.ts";
import { caseResult, newResults, type Results } from "../run/results.ts";
import { InputError } from "../system/errors.ts";
import { significant } from "../system/figures.ts";
import { groupBy } from "../system/group.ts";
import { familiesOf } from "../task/cases.ts";
import { type Leaderboard, rankBoard, rowIds } from "./board.ts";
import { narrowed } from "./choice.ts";
import { extentOf } from "./coverage.ts";
import { standingsOf } from "./rank.ts";
import { type Board, bearsOn, type Interval, type Row } from "./standings.ts";
import { holm } from "./stats/wilcoxon.ts";
import { countedOn, type PerCase, referenceOn } from "./validity.ts";

/** The figures of `a` and `b`, and the first minus the second. Wins and losses are those of `a`. */
export interface Difference {
  a: number | null;
  b: number | null;
  difference: number | null;
  /** The paired 95% bootstrap interval of the difference. */
  interval?: Interval;
  /** Wilcoxon's signed-rank test, and what it paired. */
  p?: number;
  paired?: "cases" | "blocks" | "families";
  wins?: number;
  ties?: number;
  losses?: number;
}

export type Winner = "a" | "b" | "tie";
export type Versus = ReturnType<typeof compareTwo>;

/** Which of two figures is the better. They tie to ten digits, as on a board. */
export function winnerOf(a: number, b: number, better: "higher" | "lower"): Winner {
  if (significant(a, 10) === significant(b, 10)) return "tie";
  return a > b === (better === "higher") ? "a" : "b";
}

/** By the leaderboard's first metric, on those of `within` that both methods have. */
export function compareTwo(whole: Leaderboard, two: Results[], within: KnownCase[]) {
  const leaderboard = narrowed(whole, two, [whole.task.metrics[0].id]);
  const { task } = leaderboard;
  const [{ id, better }] = task.metrics;
  const cases = commonCases(leaderboard, within);
  const standings = standingsOf(leaderboard, [{ id: "versus", title: task.title, cases }]);
  const [board] = standings.boards;
  const ids = rowIds(two);
  const rowsOn = ({ rows }: Board) => ids.map((own) => rows.find((row) => row.id === own));
  const rows = rowsOn(board);
  const plain = { ...leaderboard, task: { ...task, aggregate: "cases" as const } };
  if (rows.includes(undefined)) {
    const [{ name, reason }] = board.apart;
    throw new InputError(`${name} does not compare on the ${extentOf(board.coverage)} that both have. ${reason}`);
  }
  const members = groupBy(cases, ({ family }) => family);
  const families = familiesOf(cases).flatMap((family) => {
    const [a, b] = rows.map((row) => row?.families[family]?.[id]);
    if (typeof a !== "number" || typeof b !== "number") return [];
    const own = rankBoard(plain, { id: family, title: family, cases: members.get(family) ?? [] }, { statistics: true });
    const test = differenceOn(own, rowsOn(own), id);
    return {
      family,
      cases: own.coverage.have,
      ...test,
      a,
      b,
      difference: significant(a - b, 10),
      winner: winnerOf(a, b, better),
    };
  });
  const tested = families.filter(({ p }) => p !== undefined);
  for (const [at, p] of holm(tested.map(({ p }) => p as number)).entries()) tested[at].p = p;

  const [first, second] = two.map((each) => countedOn(task, cases, each).cases);
  const perCase = cases.flatMap(({ id: name, family }, at) => {
    const [a, b] = [first[at]?.metrics[id], second[at]?.metrics[id]];
    if (typeof a !== "number" || typeof b !== "number") return [];
    return {
      case: name,
      family,
      a: significant(a, 10),
      b: significant(b, 10),
      difference: significant(a - b, 10),
      winner: winnerOf(a, b, better),
    };
  });
  const overall = differenceOn(board, rows, id);
  // A method that is quoted by family can still be paired family by family.
  if (perCase.length === 0 && overall.difference !== null && families.length > 1) {
    const byFamily = overFamilies(leaderboard, families);
    Object.assign(overall, byFamily, task.aggregate === "families" ? {} : { interval: undefined });
  }
  return {
    task: task.id,
    a: two[0].name,
    b: two[1].name,
    metric: id,
    coverage: board.coverage,
    overall,
    /** Their p-values have Holm's correction for being tested together. */
    families,
    cases: perCase,
    /** Why a method has no overall figure here. */
    unranked: rows.flatMap((row) => (row?.unranked ? { name: row.name, reason: row.unranked } : [])),
    standings,
  };
}

/**
 * A case stays where a method has any result for it, so that running out of time cannot improve a figure.
 * Figures that are set apart compare with nothing.
 */
function commonCases({ task, everyone, references = [] }: Leaderboard, cases: KnownCase[]): KnownCase[] {
  const [{ id, title }] = task.metrics;
  const covers = everyone.map((results) => {
    const own: PerCase = countedOn(task, cases, results).cases;
    const quoted = results.figures.filter(({ metric }) => metric === id).map(({ family }) => family);
    const isPerCase = results.evidence !== "reported" || own.some((each) => each?.metrics[id] !== undefined);
    const apart = results.notes.filter(({ type }) => type === "apart");
    const has = ({ family }: KnownCase, at: number) =>
      isPerCase ? own[at] !== undefined : quoted.includes(family) || (quoted.join() === "" && quoted.length > 0);
    const covered = cases.map((each, at) => has(each, at) && !apart.some((note) => bearsOn(note, each.family, id)));
    if (covered.includes(true)) return covered;
    const why = apart.find((note) => bearsOn(note, "", id))?.text ?? countedOn(task, cases, results).flaw ?? "";
    throw new InputError(`${results.name} has no ${title} on these cases that compares. ${why}`.trim());
  });
  const common = cases.filter((_, at) => covers.every((covered) => covered[at]));
  if (common.length === 0) throw new InputError(`${everyone.map(({ name }) => name).join(" and ")} share no case`);
  if (task.aggregate !== "skill") return common;
  const reference = referenceOn(task, common, references);
  return reference.some(Boolean) ? common.filter((_, at) => reference[at]) : common;
}

function differenceOn(board: Board, [first, second]: (Row | undefined)[], id: string): Difference {
  const [a, b] = [first, second].map((row) => row?.overall[id] ?? null);
  const figures = { a, b, difference: a === null || b === null ? null : significant(a - b, 10) };
  const paired = board.comparisons[id]?.paired;
  const [own, other] = [first, second].map((row) => row?.statistics[id]?.versus);
  if (own)
    return {
      ...figures,
      interval: own.difference,
      p: own.p,
      paired,
      wins: own.wins,
      ties: own.ties,
      losses: own.losses,
    };
  if (!other) return figures;
  const interval = other.difference?.map((end) => 0 - end).reverse() as Interval | undefined;
  return { ...figures, interval, p: other.p, paired, wins: other.losses, ties: other.ties, losses: other.wins };
}

/** The test, with each family as one case. */
function overFamilies({ task }: Leaderboard, families: { family: string; a: number; b: number }[]) {
  const [{ id }] = task.metrics;
  const cases = families.map(({ family }) => ({ id: family, family, files: [], recipe: undefined }));
  const everyone = (["a", "b"] as const).map((side) =>
    newResults(side, "reported", { cases: cases.map((each, at) => caseResult(each, { [id]: families[at][side] })) }),
  );
  const leaderboard = { task: { ...task, aggregate: "cases" as const }, cases, everyone };
  const board = rankBoard(leaderboard, { id: "families", title: "", cases }, { statistics: true });
  const rows = everyone.map((each) => board.rows.find(({ name }) => name === each.name));
  const { interval, p, wins, ties, losses } = differenceOn(board, rows, id);
  return { interval, p, paired: "families" as const, wins, ties, losses };
}
