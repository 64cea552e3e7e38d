import { caseOptions, command, jobsOption, jsonOption, taskPositional } from "./options.ts";
import { caseProgress } from "./progress.ts";
import { print, printable, printJson, tell, textTable } from "./terminal.ts";

export const data = command({
  command: "data <task>",
  describe: "Show which of a task's data is here; fetch, check and lock it",
  builder: (yargs) =>
    yargs
      .positional("task", taskPositional)
      .options({
        fetch: { type: "boolean", describe: "Download what is missing" },
        check: { type: "boolean", describe: "Parse every case, and compare it with the task's lock" },
        lock: { type: "boolean", describe: "Pin the values of the cases that are here" },
        ...caseOptions,
        jobs: jobsOption,
        json: jsonOption,
      })
      .example("$0 data tsb-ad-u", "What is here, by family")
      .example("$0 data tsb-ad-u --fetch --check", "Download the rest, and parse it all"),
  async handler(args) {
    const { openTask } = await import("./open-task.ts");
    const { checkData, sourcesOf } = await import("../run/check-data.ts");
    const { coverageOf, describeCoverage } = await import("../run/coverage.ts");
    const { withPool } = await import("../run/pool.ts");
    const { task, finder, chosen } = await openTask(args, args.fetch === true);
    const here = chosen.filter(({ absent }) => !absent);
    const sources = await sourcesOf(task, finder);
    const coverage = coverageOf(chosen, here);
    const lock = args.lock === true;
    const check =
      lock || args.check
        ? await withPool(args.jobs, (pool) =>
            checkData(pool, task, here, { lock, onProgress: caseProgress("parsing") }),
          )
        : undefined;
    if (check?.changed.length || (args.fetch && sources.missing.length > 0)) process.exitCode = 1;
    const absent = chosen.filter((each) => each.absent).map(({ id }) => id);
    if (args.json) return printJson({ task: task.id, coverage, ...sources, absent, ...check });
    const rows = Object.entries(coverage.families).map(([family, { have, of }]) => [
      family,
      String(have),
      String(of - have),
    ]);
    print(
      printable(`${task.title}: ${describeCoverage(coverage)}`),
      "",
      ...textTable([["family", "here", "missing"], ...rows], "l"),
      "",
    );
    print(...Object.entries(sources.found).map(([path, place]) => `${path} is at ${place}`), ...sources.missing);
    if (!check) return;
    print(
      lock
        ? `pinned ${check.pinned} cases in ${check.lock}`
        : `${here.length} cases parse; ${check.pinned} match the lock, ${check.changed.length} differ from it`,
    );
    tell(...check.notes, ...check.changed.map((id) => `${id}: its values are not the ones that ${check.lock} pins`));
  },
});
