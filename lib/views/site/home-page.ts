import { KINDS } from "../../kinds/registry.ts";
import type { Standings } from "../../ranking/standings.ts";
import { counted } from "../../system/figures.ts";
import { groupBy } from "../../system/group.ts";
import { openingView, rankedIn, titleIn } from "../view.ts";
import { boardPath, type Page, taskPath } from "./addresses.ts";
import { boardName, boardView, podiumOf, ROLE_TITLES } from "./labels.ts";

const OTHER_ROLES = {
  demo: { title: ROLE_TITLES.demo, text: "Generated data that needs no download, for trying Podium." },
  tuning: {
    title: ROLE_TITLES.tuning,
    text: "The cases that a benchmark sets aside for choosing settings. Figures here are not test results.",
  },
};

export function homePage(all: Standings[]): Page {
  const rows = all.flatMap(({ boards }) => boards[0].rows);
  const byRole = groupBy(all, ({ task }) => task.role ?? "benchmark");
  const benchmarks = byRole.get("benchmark") ?? [];
  const kinds = [...new Set([...KINDS.map(({ id }) => id), ...all.map(({ task }) => task.kind)])].flatMap((id) => {
    const tasks = benchmarks.filter(({ task }) => task.kind === id).sort((a, b) => breadthOf(b) - breadthOf(a));
    return tasks.length > 0 ? [{ id, title: tasks[0].task.kindTitle, cards: tasks.map(cardOf) }] : [];
  });
  const others = Object.entries(OTHER_ROLES).flatMap(([id, about]) => {
    const cards = byRole.get(id as keyof typeof OTHER_ROLES)?.map(cardOf);
    return cards ? [{ id, ...about, cards }] : [];
  });
  const content = {
    kinds: [...kinds, ...others],
    taskCount: all.length,
    runCount: rows.filter(({ evidence }) => evidence === "run").length,
    quotedCount: rows.filter(({ evidence }) => evidence !== "run").length,
    demo: KINDS[0].demo,
  };
  return { path: "index.html", template: "home", content };
}

/** Tasks that set programs beside published methods come first, and those with nobody ranked last. */
function breadthOf(standings: Standings): number {
  const ranked = rankedIn(openingView(standings));
  const run = ranked.some(({ evidence }) => evidence === "run");
  const quoted = ranked.some(({ evidence }) => evidence !== "run");
  return 2 * Number(quoted) + Number(run);
}

/** The board on which the task opens, and links to the others that rank anyone. */
function cardOf(standings: Standings) {
  const view = openingView(standings);
  const others = standings.boards
    .map((board) => ({ ...view, board }))
    .filter((each) => each.board !== view.board && rankedIn(each).length > 0);
  return {
    ...boardView(view),
    href: taskPath(standings),
    metric: titleIn(view),
    lower: view.metric.overallBetter === "lower",
    methods: counted(rankedIn(view).length, "method"),
    podium: podiumOf(view),
    others: others.map((each) => ({ title: boardName(each.board), href: boardPath(each) })),
  };
}
