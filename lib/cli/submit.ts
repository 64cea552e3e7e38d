import type { Provenance } from "../entries/entry.ts";
import type { Submission } from "../entries/submit.ts";
import { counted } from "../system/figures.ts";
import { shellWord } from "../system/names.ts";
import type { Task } from "../task/task.ts";
import {
  caseOptions,
  command,
  jsonOption,
  numberOption,
  programOptions,
  programSettings,
  runnerOptions,
  runSettings,
  taskPositional,
  textOption,
  textsOption,
} from "./options.ts";
import { caseProgress } from "./progress.ts";
import { print, printable, printJson, tell } from "./terminal.ts";

const aboutOptions = {
  author: textOption("Who submits it"),
  description: textOption("Its idea, in a sentence"),
  link: textOption("The address of its paper or repository"),
  "written-by": { choices: ["model", "person"] as const, describe: "Who wrote the source" },
  model: textOption("The language model that wrote it"),
  search: textOption("The search that found it"),
  attempts: numberOption("How many candidates were scored on the way"),
  "test-looks": numberOption("How often it, or an ancestor, was scored on test cases"),
  "tuned-on": textsOption('Data that guided its choices, or "none"'),
  reconstructs: textOption("The published method that it rebuilds from a description"),
} as const;

/** A program's file or name, or the folder of a finished `podium evolve`, which knows how its program was made. */
async function submissionOf(
  task: Task,
  given: string,
  settings: ReturnType<typeof programSettings>,
): Promise<Submission> {
  const { statSync } = await import("node:fs");
  const { basename, resolve } = await import("node:path");
  const { findProgram } = await import("../run/programs.ts");
  if (!statSync(given, { throwIfNoEntry: false })?.isDirectory())
    return { program: findProgram(task, given, settings) };
  const { provenanceOf, readSummary } = await import("../evolve/summary.ts");
  const summary = readSummary(resolve(given));
  const params = { ...summary.program.params, ...settings.params };
  return {
    program: { ...summary.program, name: basename(resolve(given)), params, packaged: false },
    provenance: provenanceOf(summary),
  };
}

export const submit = command({
  command: "submit <task> <program>",
  describe: "Run a program and add it to a task's leaderboard",
  builder: (yargs) =>
    yargs
      .positional("task", taskPositional)
      .positional("program", {
        type: "string",
        demandOption: true,
        describe: "A file, the name of a packaged program, or the folder of a finished search",
      })
      .options({
        name: textOption("The entry's name [default: the program's]"),
        replace: { type: "boolean", describe: "Overwrite an entry of that name" },
        ...caseOptions,
        ...programOptions,
        ...runnerOptions,
        json: jsonOption,
        ...aboutOptions,
      })
      .group(Object.keys(aboutOptions), "How it was made:")
      .example("$0 submit anomaly-demo detector.py --name mine", "Write leaderboards/anomaly-demo/entries/mine")
      .example("$0 submit tsb-ad-u detector.py --family NAB", "Part of the cases; the same command adds others later"),
  async handler(args) {
    const { openTask } = await import("./open-task.ts");
    const { runNotices } = await import("./run-notices.ts");
    const { openCases, submit: write, submitReference, withoutGaps } = await import("../entries/submit.ts");
    const { InputError } = await import("../system/errors.ts");
    const { shownPath } = await import("../system/paths.ts");
    const { coverageOf, describeCoverage } = await import("../run/coverage.ts");
    const { withPool } = await import("../run/pool.ts");
    const { overSeeds } = await import("../run/results.ts");
    const { presentCases } = await import("../task/cases.ts");
    const { task, finder, all, chosen } = await openTask(args);
    const found = await submissionOf(task, args.program, programSettings(args));
    const { author, description, link, writtenBy, model, search, attempts, testLooks, reconstructs } = args;
    const tunedOn = args.tunedOn?.filter((each) => each !== "none");
    const said: Provenance = withoutGaps({ writtenBy, model, search, attempts, testLooks, tunedOn, reconstructs });
    const program = { ...found.program, name: args.name ?? found.program.name };
    const submission = { program, author, description, link, provenance: { ...found.provenance, ...said } };
    const cases = presentCases(chosen, finder);
    tell(...finder.missing.values());
    const settings = runSettings(args);
    const options = {
      ...settings,
      // An entry that is being completed keeps its own seeds.
      seeds: args.seeds ? settings.seeds : undefined,
      replace: args.replace,
      progressOf: ({ name }: { name: string }) => caseProgress(name),
    };
    const { entry, path, run } = await withPool(args.jobs, async (pool) => {
      const submitted = await write(pool, task, cases, submission, options);
      if (!submitted)
        throw new InputError(
          `the entry "${program.name}" already exists, with all of these cases. Overwrite it with --replace.`,
        );
      const reference = await submitReference(pool, task, cases, options);
      if (reference) tell(`wrote ${shownPath(reference.path)}, the reference that skill is measured against`);
      return submitted;
    });
    const open = new Set(openCases(task, entry, all));
    const coverage = coverageOf(
      all,
      all.filter((each) => !open.has(each)),
    );
    const results = new Map([...run.results].map(([id, each]) => [id, overSeeds(each)]));
    const failed = [...results].filter(([, { status }]) => status !== "ok").map(([id]) => id);
    if (args.json) printJson({ task: task.id, name: entry.info.name, path, coverage, ran: results.size, failed });
    else {
      const failures = failed.length > 0 ? `; ${counted(failed.length, "case")} failed` : "";
      print(
        printable(
          `wrote ${shownPath(path)}: ${describeCoverage(coverage)}${failures}\nnext: podium rank ${shellWord(args.task)}`,
        ),
      );
    }
    tell(...runNotices([{ program, cases: results }], false));
    if (failed.length > 0) process.exitCode = 1;
  },
});
