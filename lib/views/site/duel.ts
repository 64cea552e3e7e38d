import type { Entry } from "../../entries/entry.ts";
import type { Row } from "../../ranking/standings.ts";
import { overSeeds } from "../../ranking/validity.ts";
import type { CaseResult } from "../../run/results.ts";
import { figure } from "../../system/figures.ts";
import { groupBy } from "../../system/group.ts";
import { type Pair, versusChart } from "../charts/versus.ts";
import { familiesOn, figureIn, pText, signed, type View } from "../view.ts";
import { entryPath } from "./addresses.ts";
import { isNumber } from "./scale.ts";

const MOST_GAPS_LISTED = 10;

/** The paired test against the leader, which the standings hold even where the leader's cases are not stored. */
export function againstLeader({ board, metric }: View, row: Row) {
  const { leader, paired } = board.comparisons[metric.id] ?? {};
  const versus = row.statistics[metric.id]?.versus;
  if (!versus) return undefined;
  return {
    ...versus,
    leader: board.rows.find(({ id }) => id === leader)?.name,
    paired: paired === "blocks" ? "blocks of items" : paired,
    p: pText(versus.p),
    difference: versus.difference?.map(signed).join(" to "),
  };
}

/**
 * A stored entry against the best other row: case by case if that one is stored too. A published table's cases are
 * not ours to republish, so against those it is family by family, and the best stored rival gets the cases.
 */
export function duelsOf(view: View, row: Row, entries: Map<string, Entry>) {
  const { standings, board, metric } = view;
  const entryOf = ({ entry = "", cases }: Row) => (cases?.have ? entries.get(entry) : undefined);
  const entry = entryOf(row);
  if (!entry) return [];
  const rivals = board.rows.filter((other) => other !== row && other.rank !== null);
  const stored = rivals.find(entryOf);
  const duel = (rival: Row, unit: string, pairs: Partial<Pair>[]) => {
    const both = pairs.filter((pair): pair is Pair => isNumber(pair.own) && isNumber(pair.other));
    if (both.length === 0) return [];
    const widest = both.toSorted((a, b) => Math.abs(b.own - b.other) - Math.abs(a.own - a.other));
    return {
      rival: { name: rival.name, rank: rival.rank, href: entryPath(standings, rival.id) },
      unit,
      svg: versusChart(both, { own: row.name, other: rival.name }, metric.better),
      widest: widest
        .slice(0, MOST_GAPS_LISTED)
        .map(({ name, own, other }) => ({ name, own: figure(own), other: figure(other) })),
    };
  };
  const byFamily = (rival: Row) =>
    familiesOn(board).map((name) => ({
      name,
      own: figureIn({ ...view, family: name }, row),
      other: figureIn({ ...view, family: name }, rival),
    }));
  // Only on the board's families, and where both were scored on the same data.
  const byCase = (rival: Row) => {
    const [own, others] = [entry, entryOf(rival) as Entry].map(byCaseOf);
    return [...others].flatMap(([name, other]) => {
      const { digest = other?.digest, family = "", metrics } = own.get(name) ?? {};
      const compares = digest === (other?.digest ?? digest) && board.coverage.families[family]?.have > 0;
      return compares
        ? { name, own: metrics?.[metric.id] ?? undefined, other: other?.metrics[metric.id] ?? undefined }
        : [];
    });
  };
  return [
    rivals[0] && rivals[0] !== stored ? duel(rivals[0], "family", byFamily(rivals[0])) : [],
    stored ? duel(stored, "case", byCase(stored)) : [],
  ].flat();
}

/** An entry's result on each case, with the seeds averaged. */
function byCaseOf({ cases }: Entry): Map<string, CaseResult | undefined> {
  return new Map([...groupBy(cases, (each) => each.case)].map(([id, seeds]) => [id, overSeeds(seeds)]));
}
