import { abridge } from "../../system/errors.ts";
import { counted, figure } from "../../system/figures.ts";
import { rankedIn, rankIn, titleIn, type View } from "../view.ts";

const ANY = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** Who wins, by how much, and whether the cases bear it out, in a sentence or two. */
export function verdictOf(view: View): string {
  const { metric } = view;
  const ranked = rankedIn(view);
  if (ranked.length === 0)
    return `No method has an overall figure for ${titleIn(view)} on this board, so none is ranked.`;
  const winners = ranked.filter((row) => rankIn(view, row) === 1);
  const [best, next] = [ranked[0], ranked[winners.length]];
  if (ranked.length === 1) return `${best.name} is the only ranked method so far.`;
  const who = `${abridge(
    winners.map(({ name }) => name),
    4,
  )} ${winners.length > 1 ? "share the lead" : "leads"}`;
  const gap = next && Math.abs((best.overall[metric.id] as number) - (next.overall[metric.id] as number));
  const margin = next ? `, ${gap < 0.0005 ? "less than 0.001" : figure(gap)} ahead of ${next.name}` : "";
  return `Of ${ranked.length} ranked methods, ${who} on ${titleIn(view)}${margin}. ${certainty(view, best.id)}`;
}

function certainty({ board, metric }: View, best: string): string {
  const leader = board.rows.find(({ id }) => id === board.comparisons[metric.id]?.leader);
  const tested = board.rows.filter((row) => row.statistics[metric.id]?.versus);
  if (!leader || tested.length === 0) return "Too few figures per case are known for a paired test of that lead.";
  const tied = tested.filter((row) => row.statistics[metric.id].versus?.tied).map(({ name }) => name);
  const whom = leader.id === best ? leader.name : `${leader.name}, the best method with figures for each case,`;
  if (tied.length === 0)
    return `A paired test separates ${whom} from ${tested.length === 1 ? "the one other method" : `all ${tested.length} other methods`} with figures for each case.`;
  return `A paired test cannot tell ${whom} from ${tied.length > 3 ? `${counted(tied.length, "other")}: ` : ""}${tied.length > 3 ? abridge(tied, 6) : ANY.format(tied)}.`;
}
