import type { Verdict } from "../entries/verify.ts";
import { InputError } from "../system/errors.ts";
import {
  caseOptions,
  command,
  countOption,
  jsonOption,
  runnerOptions,
  textOption,
  toleranceOption,
} from "./options.ts";
import { caseProgress } from "./progress.ts";
import { andMore, print, printable, printJson } from "./terminal.ts";

const MOST_PROBLEMS_SHOWN = 8;

function verdictText({ task, entry, outcome, checked, of, problems }: Verdict): string {
  const heads = {
    verified: `verified on ${checked === of ? `all ${of}` : `${checked} of its ${of}`} cases`,
    failed: "FAILED",
    unverified: "could not be verified",
  };
  const shown = problems.slice(0, MOST_PROBLEMS_SHOWN);
  const lines = [...shown, ...andMore(problems, shown)].flatMap((problem) => problem.split("\n"));
  return printable([`${task}/${entry}: ${heads[outcome]}`, ...lines.map((line) => `  ${line}`)].join("\n"));
}

export const verify = command({
  command: "verify [task] [entries..]",
  describe: "Run entries again in the sandbox, and compare their scores",
  builder: (yargs) =>
    yargs
      .positional("task", { type: "string", describe: "A task's id or file [default: each one in ./leaderboards]" })
      .positional("entries", {
        type: "string",
        array: true,
        describe: "[default: the workspace's, or else the packaged ones]",
      })
      .options({
        sample: countOption("sample", "Rerun only this many cases of each entry, drawn at random", 1e9),
        ...caseOptions,
        outputs: textOption("The raw predictions of an entry that was imported from them"),
        tolerance: toleranceOption("Absolute up to 1, and relative above [default: 1e-6]"),
        jobs: runnerOptions.jobs,
        timeout: runnerOptions.timeout,
        json: jsonOption,
      })
      .example("$0 verify anomaly-demo mine", "One entry, on all of its cases")
      .example("$0 verify --sample 5", "Five cases of every entry in ./leaderboards"),
  async handler(args) {
    const { resolve } = await import("node:path");
    const { openTask } = await import("./open-task.ts");
    const { entriesToVerify, unverified } = await import("../entries/verifiable.ts");
    const { boardFolders, listBoards } = await import("../ranking/standings-file.ts");
    const { TOLERANCE, verifyEntry } = await import("../entries/verify.ts");
    const { listFiles } = await import("../data/find/files.ts");
    const { withPool } = await import("../run/pool.ts");
    const { loadTask } = await import("../task/task.ts");
    const { sample, tolerance = TOLERANCE, timeout: seconds } = args;
    const [workspace] = boardFolders();
    const outputs = args.outputs === undefined ? undefined : await listFiles(resolve(args.outputs));
    const verdicts: Verdict[] = [];
    const report = (verdict: Verdict) => verdicts.push(verdict) && !args.json && print(verdictText(verdict));
    await withPool(args.jobs, async (pool) => {
      for (const given of args.task ? [args.task] : listBoards([workspace])) {
        const task = loadTask(given);
        const places = entriesToVerify(task, args.entries, args.task !== undefined);
        if (places.length === 0) continue;
        const { all, chosen } = await openTask({ ...args, task: given }).catch((error) => {
          if (!(error instanceof InputError) || args.family || args.case) throw error;
          for (const place of places) report(unverified(place, error.message));
          return { all: undefined, chosen: undefined };
        });
        if (!all) continue;
        for (const place of places) {
          const onProgress = caseProgress(place.folder);
          report(
            await verifyEntry(pool, task, all, place, { chosen, sample, tolerance, seconds, outputs, onProgress }),
          );
        }
      }
    });
    if (verdicts.length === 0) throw new InputError(`there is no entry to verify in ${args.task ?? "./leaderboards"}`);
    const passed = verdicts.filter(({ outcome }) => outcome === "verified").length;
    if (args.json) printJson({ tolerance, entries: verdicts });
    else print(`${passed} of ${verdicts.length} verified, within a tolerance of ${tolerance.toExponential()}`);
    if (passed < verdicts.length) process.exitCode = 1;
  },
});
