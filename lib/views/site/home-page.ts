import { KINDS } from "../../kinds/registry.ts";
import type { Standings } from "../../ranking/standings.ts";
import { counted } from "../../system/figures.ts";
import { rankedIn, titleIn, viewsOf } from "../view.ts";
import type { Page } from "./addresses.ts";
import { boardView, podiumOf } from "./labels.ts";

export function homePage(all: Standings[]): Page {
  const rows = all.flatMap(({ boards }) => boards[0].rows);
  const kinds = [...new Set([...KINDS.map(({ id }) => id), ...all.map(({ task }) => task.kind)])].flatMap((id) => {
    const tasks = all.filter(({ task }) => task.kind === id).sort((a, b) => breadthOf(b) - breadthOf(a));
    return tasks.length > 0 ? [{ id, title: tasks[0].task.kindTitle, cards: tasks.flatMap(cardsOf) }] : [];
  });
  const content = {
    kinds,
    taskCount: all.length,
    runCount: rows.filter(({ evidence }) => evidence === "run").length,
    quotedCount: rows.filter(({ evidence }) => evidence !== "run").length,
    demo: KINDS[0].demo,
  };
  return { path: "index.html", template: "home", content };
}

/** Tasks that set programs beside published methods come first, and those with nobody ranked last. */
function breadthOf({ boards }: Standings): number {
  const ranked = boards.flatMap(({ rows }) => rows).filter(({ rank }) => rank !== null);
  const run = ranked.some(({ evidence }) => evidence === "run");
  const quoted = ranked.some(({ evidence }) => evidence !== "run");
  return 2 * Number(quoted) + Number(run);
}

/** A card for each declared board that ranks anyone, and at least one for the task. */
function cardsOf(standings: Standings) {
  const places = viewsOf(standings);
  const shown = places.filter((view) => !view.board.shared && rankedIn(view).length > 0);
  return (shown.length > 0 ? shown : places.slice(0, 1)).map((view) => ({
    ...boardView(view),
    metric: titleIn(view),
    lower: view.metric.overallBetter === "lower",
    methods: counted(rankedIn(view).length, "method"),
    podium: podiumOf(view),
  }));
}
