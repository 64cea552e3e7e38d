// Submits each packaged program that lacks a current entry to each task that has data here, and ranks.
// Usage: npm run boards -- [--again] [task…]. With --again every entry is run afresh, which renews its times.
import { parseArgs } from "node:util";
import { caseProgress } from "../lib/cli/progress.ts";
import { readEntry } from "../lib/entries/read-entry.ts";
import { type Details, staleness } from "../lib/entries/run-entry.ts";
import { submit } from "../lib/entries/submit.ts";
import { findEntry } from "../lib/entries/write-entry.ts";
import { casesOrMissing, MissingFiles, readField, standingsOf, writeStandings } from "../lib/ranking/rank.ts";
import { type Pool, withPool } from "../lib/run/pool.ts";
import { findProgram } from "../lib/run/programs.ts";
import { type Program, programDigest } from "../lib/sandbox/program.ts";
import { InputError } from "../lib/system/errors.ts";
import { shownPath } from "../lib/system/paths.ts";
import { taskFiles } from "../lib/task/find.ts";
import { packagedPrograms } from "../lib/task/programs.ts";
import { loadTask, type Task } from "../lib/task/task.ts";

/** Its entry records its search and its looks at the test cases, which only whoever submits it knows. */
const SUBMITTED_APART = "champion";

const { values, positionals: given } = parseArgs({ options: { again: { type: "boolean" } }, allowPositionals: true });
const { again } = values;

/** A packaged program opens with what it is, and a reconstruction with what it rebuilds. */
function detailsOf({ main, files }: Program): Details {
  const header = /^(?:"""(.*?)"""|((?:\/\/[^\n]*\n)+))/s.exec(files[main]);
  const text = (header?.[1] ?? header?.[2] ?? "").replace(/^\/\//gm, "").replace(/\s+/g, " ").trim();
  if (!/model-written/i.test(text))
    throw new InputError(`${main}: its opening comment must say that it is model-written`);
  return {
    author: "Podium",
    description: /^.*?\.(?= [A-Z]|$)/.exec(text)?.[0],
    provenance: { writtenBy: "model", reconstructs: /^A reconstruction of (.+?\))/.exec(text)?.[1] },
  };
}

function isOutdated(task: Task, program: Program): boolean {
  const place = findEntry(task, program.name);
  const entry = place && readEntry(place);
  return Boolean(
    entry && (staleness(task, entry) || !entry.program || programDigest(entry.program) !== programDigest(program)),
  );
}

async function fill(pool: Pool, task: Task): Promise<void> {
  const listed = await casesOrMissing(task, {});
  const cases = listed instanceof MissingFiles ? [] : listed.filter(({ absent }) => !absent);
  const names = [...packagedPrograms(task.kind.id).keys()].filter((name) => name !== SUBMITTED_APART);
  for (const program of cases.length > 0 ? names.map((name) => findProgram(task, name)) : []) {
    const submitted = await submit(
      pool,
      task,
      cases,
      { program, ...detailsOf(program) },
      {
        sandbox: "required",
        cache: !again,
        replace: again || isOutdated(task, program),
        progressOf: ({ name }) => caseProgress(name),
      },
    );
    const failed = submitted?.entry.rows.filter(({ status }) => status !== "ok").length;
    if (submitted) console.log(`wrote ${shownPath(submitted.path)}${failed ? `; ${failed} cases failed` : ""}`);
  }
  console.log(`wrote ${shownPath(writeStandings(standingsOf(await readField(task))))}`);
}

await withPool(undefined, async (pool) => {
  for (const id of given.length > 0 ? given : taskFiles().keys()) {
    try {
      await fill(pool, loadTask(id));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      console.error(`${id}: ${error.message}`);
      process.exitCode = 1;
    }
  }
});
