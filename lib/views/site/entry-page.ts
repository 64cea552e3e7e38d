import type { Entry } from "../../entries/entry.ts";
import { folderOf } from "../../entries/places.ts";
import { extentOf } from "../../ranking/coverage.ts";
import type { Row, Standings } from "../../ranking/standings.ts";
import { messageAbout } from "../../run/results.ts";
import { duration, figure } from "../../system/figures.ts";
import { groupBy } from "../../system/group.ts";
import { shellWord } from "../../system/names.ts";
import {
  deviationText,
  familiesOn,
  figureIn,
  intervalText,
  rankedIn,
  rankIn,
  signed,
  titleIn,
  type View,
  viewsOf,
} from "../view.ts";
import { boardPath, entryPath, familyPath, type Page } from "./addresses.ts";
import { badgeOf } from "./badge.ts";
import { againstLeader, duelsOf } from "./duel.ts";
import { highlight } from "./highlight.ts";
import { boardView, rankView } from "./labels.ts";
import { factsOf } from "./provenance.ts";
import { isNumber } from "./scale.ts";
import { checkedSource, noteView } from "./sources.ts";
import { familyExtent } from "./tables.ts";

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const SUFFIXES: Record<string, string> = { one: "st", two: "nd", few: "rd" };

/** A page and a badge for each method of a task. `entries` are the stored ones, by folder. */
export function entryPages(standings: Standings, entries: Map<string, Entry>): Page[] {
  const seats = viewsOf(standings).flatMap((view) => view.board.rows.map((row) => ({ view, row })));
  return [...groupBy(seats, ({ row }) => row.id)].flatMap(([id, own]) => {
    const { view, row } = own.find((seat) => seat.row.rank !== null) ?? own[0];
    const entry = entries.get(row.entry ?? "");
    const badge = entry && { path: entryPath(standings, id, "svg"), template: "badge", content: badgeOf(view, row) };
    const [versus, duels] = [againstLeader(view, row), duelsOf(view, row, entries)];
    const content = {
      ...boardView(view),
      ...(entry && storedView(standings, entry)),
      title: `${row.name} on ${standings.task.title}`,
      name: row.name,
      evidence: row.evidence,
      metric: view.metric,
      lower: view.metric.better === "lower",
      time: isNumber(row.seconds) ? duration(row.seconds) : undefined,
      lines: row.lines,
      cases: row.cases,
      seats: own.map((seat) => ({
        href: boardPath(seat.view),
        extent: extentOf(seat.view.board.coverage),
        standing: standingOf(seat.view, seat.row) ?? "Not ranked",
        unranked: seat.row.unranked,
      })),
      figures: figuresOf(view, row),
      families: familiesOf(view, row),
      versus,
      duels,
      compared: versus !== undefined || duels.length > 0,
      apart: view.board.apart.filter(({ name }) => name === row.name),
      notes: row.notes.map(noteView),
      sources: row.sources.map(checkedSource),
      badge: badge && { href: badge.path, text: `${badge.content.label}: ${badge.content.message}` },
    };
    return [{ path: entryPath(standings, id), template: "entry", content }, ...(badge ? [badge] : [])];
  });
}

/** @example standingOf(view, row) // "3rd of 37" */
function standingOf(view: View, row: Row): string | undefined {
  const rank = rankIn(view, row);
  return rank ? `${rank}${SUFFIXES[ORDINALS.select(rank)] ?? "th"} of ${rankedIn(view).length}` : undefined;
}

function figuresOf(first: View, row: Row) {
  return first.standings.metrics
    .filter(({ id }) => isNumber(row.overall[id]))
    .map((metric) => {
      const view = { ...first, metric };
      const { interval, deviation } = row.statistics[metric.id] ?? {};
      return {
        title: titleIn(view),
        href: boardPath(view),
        value: figure(row.overall[metric.id]),
        spread: intervalText(interval) ?? deviationText(deviation),
        standing: standingOf(view, row),
      };
    });
}

/** From the family where it places best to where it places worst. Figures of two families need not share a scale. */
function familiesOf(view: View, row: Row) {
  const families = familiesOn(view.board).flatMap((name) => {
    const within = { ...view, family: name };
    const rank = rankIn(within, row);
    if (!rank) return [];
    const field = rankedIn(within);
    const [winner] = field;
    const [value, best] = [row, winner].map((each) => figureIn(within, each) as number);
    return {
      ...rankView(rank),
      name,
      href: familyPath(view, name),
      extent: familyExtent(view, name),
      of: field.length,
      value: figure(value),
      gap: rank === 1 ? undefined : signed(value - best),
      winner: rank === 1 ? undefined : winner.name,
      share: (rank - 1) / field.length,
    };
  });
  return families.sort((a, b) => a.share - b.share);
}

function storedView({ task }: Standings, entry: Entry) {
  const { name, description, link, provenance, cases, seeds, program } = entry;
  const failed = cases.filter(({ status }) => status !== "ok");
  return {
    description,
    facts: factsOf(entry),
    homepage: link,
    lineage: provenance?.lineage?.map((step) => ({ ...step, score: figure(step.score) })),
    failures: failed.map((result) => ({
      id: seeds > 1 ? `${result.case}, seed ${result.seed}` : result.case,
      status: result.status,
      message: messageAbout(program?.main ?? name, result),
    })),
    command: program && ["podium", "verify", task.id, folderOf(name)].map(shellWord).join(" "),
    files:
      program && Object.entries(program.files).map(([name, text]) => ({ name, ...highlight(text, program.language) })),
  };
}
