import { readFileSync } from "node:fs";
import { join } from "node:path";
import { KINDS } from "../../kinds/registry.ts";
import type { Standings } from "../../ranking/standings.ts";
import { groupBy } from "../../system/group.ts";
import { shellWord } from "../../system/names.ts";
import { packageRoot } from "../../system/paths.ts";
import type { Page } from "./addresses.ts";
import { highlight } from "./highlight.ts";

/** How to install Podium, write a program of each kind that the site has, and submit it. */
export function startPage(all: Standings[], repository: string | undefined, isPodium: boolean): Page {
  const byKind = groupBy(
    all.map(({ task }) => task),
    ({ kind }) => kind,
  );
  const kinds = [...byKind].map(([id, tasks]) => {
    const task = tasks.find(({ role }) => role === "demo") ?? tasks[0];
    // A task's own kind has no starter.
    const contract = KINDS.find((each) => each.id === id)?.contract;
    const starter = contract && readFileSync(join(packageRoot, "lib/kinds", id, "starters/program.py"), "utf8");
    return {
      id,
      title: task.kindTitle,
      contract: contract ?? { name: task.function, summary: task.protocol.join(" ") },
      task: shellWord(task.id),
      starter: starter && highlight(starter.replace(/^# EVOLVE-BLOCK-\w+\n/gm, ""), "python"),
    };
  });
  const content = { title: "Submit a program", kinds, isPodium, clone: repository && shellWord(repository) };
  return { path: "submit.html", template: "start", content };
}
