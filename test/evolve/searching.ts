import { join } from "node:path";
import { test } from "uvu";
import { withTask } from "../../lib/api/open.ts";
import { runEvolution } from "../../lib/evolve/evolve.ts";
import { readAttempts } from "../../lib/evolve/folder.ts";
import { validationCases } from "../../lib/evolve/objective.ts";
import { startingProgram } from "../../lib/evolve/start.ts";
import { Pool } from "../../lib/run/pool.ts";
import { folderWith } from "../support.ts";
import { detectorFile, smallAnomalyTask, withModel } from "./scripted.ts";

const pool = new Pool(1);
test.after(() => pool.close());

/** A search in this process against a scripted server. By default each step of the script is one iteration. */
export async function search(script, { task: file = smallAnomalyTask(), start, limits, ...settings } = {}) {
  const open = await withTask(file, {}, async (opened) => opened);
  const { task, all } = open;
  const [cases, holdout] = ["search", "holdout"].map((part) => validationCases(open, part));
  const notices = [];
  const evolution = {
    ...{
      targets: { search: [{ task, pool, cases }], holdout: [{ task, pool, cases: holdout }] },
      start: startingProgram(task, start ?? { from: detectorFile() }),
    },
    ...{ folder: join(folderWith(), "run"), strategy: "loop", seed: 0, islands: 2, model: "scripted" },
    ...{ promptTokens: 100_000, callSeconds: 60, retries: 3, limits: { iterations: script.length, ...limits } },
    ...{ onBegin() {}, onJudged() {}, onNotice: (notice) => notices.push(notice), ...settings },
  };
  return withModel(script, async (requests) => {
    const summary = await runEvolution(evolution);
    const attempts = readAttempts(evolution.folder);
    const statuses = attempts.slice(1).map(({ verdict }) => verdict.status);
    return { summary, attempts, statuses, requests, notices, folder: evolution.folder, task, all: [...all, ...cases] };
  });
}
