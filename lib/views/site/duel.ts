import { mean } from "simple-statistics";
import type { Entry } from "../../entries/entry.ts";
import type { Row } from "../../ranking/standings.ts";
import { figure } from "../../system/figures.ts";
import { groupBy } from "../../system/group.ts";
import { type Pair, versusChart } from "../charts/versus.ts";
import { entryPath, type Place } from "./addresses.ts";
import { familiesOn, pText, signed } from "./labels.ts";
import { isNumber } from "./scale.ts";

const MOST_GAPS_LISTED = 10;

/** The paired test against the leader, which the standings hold even where the leader's cases are not stored. */
export function againstLeader({ board, metric }: Place, row: Row) {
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
export function duelsOf(place: Place, row: Row, entries: Map<string, Entry>) {
  const { standings, board, metric } = place;
  const casesOf = (each: Row) => caseFigures(entries.get(each.id), metric.id);
  const own = casesOf(row);
  if (own.size === 0) return [];
  const rivals = board.rows.filter((other) => other !== row && other.rank !== null);
  const stored = rivals.find((other) => entries.get(other.id)?.rows.length);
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
      own: row.families[name]?.[metric.id] ?? undefined,
      other: rival.families[name]?.[metric.id] ?? undefined,
    }));
  const byCase = (rival: Row) => [...casesOf(rival)].map(([name, other]) => ({ name, own: own.get(name), other }));
  return [
    rivals[0] && rivals[0] !== stored ? duel(rivals[0], "family", byFamily(rivals[0])) : [],
    stored ? duel(stored, "case", byCase(stored)) : [],
  ].flat();
}

/** Each case's figure, as the mean over the seeds. */
function caseFigures(entry: Entry | undefined, metric: string): Map<string, number> {
  const scored = (entry?.rows ?? []).filter(({ metrics }) => isNumber(metrics[metric]));
  const byCase = [...groupBy(scored, (row) => row.case)];
  return new Map(byCase.map(([id, seeds]) => [id, mean(seeds.map(({ metrics }) => metrics[metric] as number))]));
}
