import { type Entry, folderOf } from "../../entries/entry.ts";
import type { Row, Standings } from "../../ranking/standings.ts";
import { failureMessage } from "../../run/results.ts";
import { duration, figure } from "../../system/figures.ts";
import { groupBy } from "../../system/group.ts";
import { shellWord } from "../../system/names.ts";
import { boardPath, entryPath, familyPath, type Page, type Place } from "./addresses.ts";
import { badgeOf } from "./badge.ts";
import { againstLeader, duelsOf } from "./duel.ts";
import { familyExtent } from "./heat-map.ts";
import { highlight } from "./highlight.ts";
import {
  boardView,
  deviationText,
  extentOf,
  familiesOn,
  intervalText,
  ordinal,
  overallTitle,
  placesOf,
  rankedOn,
  rankOf,
  rankView,
  signed,
} from "./labels.ts";
import { factsOf } from "./provenance.ts";
import { isNumber } from "./scale.ts";
import { checkedSource, noteView } from "./sources.ts";

/** A page and a badge for each method of a task. `entries` are the stored ones, by the id of their row. */
export function entryPages(standings: Standings, entries: Map<string, Entry>): Page[] {
  const seats = placesOf(standings).flatMap((place) => place.board.rows.map((row) => ({ place, row })));
  return [...groupBy(seats, ({ row }) => row.id)].flatMap(([id, own]) => {
    const { place, row } = own.find((seat) => seat.row.rank !== null) ?? own[0];
    const entry = entries.get(id);
    const badge = entry && { path: entryPath(standings, id, "svg"), template: "badge", view: badgeOf(place, row) };
    const [versus, duels] = [againstLeader(place, row), duelsOf(place, row, entries)];
    const view = {
      ...boardView(place),
      ...(entry && storedView(entry)),
      title: `${row.name} on ${standings.task.title}`,
      name: row.name,
      evidence: row.evidence,
      metric: place.metric,
      lower: place.metric.better === "lower",
      time: isNumber(row.seconds) ? duration(row.seconds) : undefined,
      lines: row.lines,
      cases: row.cases,
      seats: own.map((seat) => ({
        href: boardPath(seat.place),
        extent: extentOf(seat.place.board),
        standing: standingOf(seat.place, seat.row) ?? "Not ranked",
        unranked: seat.row.unranked,
      })),
      figures: figuresOf(place, row),
      families: familiesOf(place, row),
      versus,
      duels,
      compared: versus !== undefined || duels.length > 0,
      apart: place.board.apart.filter(({ name }) => name === row.name),
      notes: row.notes.map(noteView),
      sources: row.sources.map(checkedSource),
      badge: badge && { href: badge.path, text: `${badge.view.label}: ${badge.view.message}` },
    };
    return [{ path: entryPath(standings, id), template: "entry", view }, ...(badge ? [badge] : [])];
  });
}

/** @example standingOf(place, row) // "3rd of 37" */
function standingOf(place: Place, row: Row): string | undefined {
  const rank = rankOf(row, place);

  return rank === null ? undefined : `${ordinal(rank)} of ${rankedOn(place).length}`;
}

function figuresOf(first: Place, row: Row) {
  return first.standings.metrics
    .filter(({ id }) => isNumber(row.overall[id]))
    .map((metric) => {
      const place = { ...first, metric };
      const { interval, deviation } = row.statistics[metric.id] ?? {};
      return {
        title: overallTitle(place),
        href: boardPath(place),
        value: figure(row.overall[metric.id]),
        spread: intervalText(interval) ?? deviationText(deviation),
        standing: standingOf(place, row),
      };
    });
}

/** From the family where it places best to where it places worst. Figures of two families need not share a scale. */
function familiesOf(place: Place, row: Row) {
  const { board, metric } = place;
  const families = familiesOn(board).flatMap((name) => {
    const rank = row.places[name]?.[metric.id];
    if (!rank) return [];
    const field = board.rows.filter((each) => each.places[name]?.[metric.id]);
    const winner = field.find((each) => each.places[name][metric.id] === 1) ?? row;
    const [value, best] = [row, winner].map((each) => each.families[name][metric.id] as number);
    return {
      ...rankView(rank),
      name,
      href: familyPath(place, name),
      extent: familyExtent(place, name),
      of: field.length,
      value: figure(value),
      gap: rank === 1 ? undefined : signed(value - best),
      winner: rank === 1 ? undefined : winner.name,
      share: (rank - 1) / field.length,
    };
  });
  return families.sort((a, b) => a.share - b.share);
}

function storedView({ info, rows, program }: Entry) {
  const failed = rows.filter(({ status }) => status !== "ok");
  return {
    description: info.description,
    facts: factsOf(info),
    homepage: info.evidence === "run" ? info.link : undefined,
    lineage:
      info.evidence === "run" && info.provenance.lineage?.map((step) => ({ ...step, score: figure(step.score) })),

    failures: failed.map(({ case: id, seed, status, message }) => ({
      id: rows.some((each) => each.seed !== seed) ? `${id}, seed ${seed}` : id,
      status,
      message: failureMessage(program?.main ?? info.name, id, { message }),
    })),
    command: program && ["podium", "verify", info.task, folderOf(info.name)].map(shellWord).join(" "),
    files:
      program && Object.entries(program.files).map(([name, text]) => ({ name, ...highlight(text, program.language) })),
  };
}
