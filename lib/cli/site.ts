import { once } from "node:events";
import { join, resolve } from "node:path";
import type { AuditReport } from "../audit/report.ts";
import { InputError } from "../system/errors.ts";
import { command, textOption } from "./options.ts";
import { print, tell } from "./terminal.ts";

function webAddress(text: string): string {
  if (!/^https?:/i.test(text) || !URL.canParse(text)) throw new InputError("--url takes an http or https address");
  return new URL(text).href;
}

export const site = command({
  command: "site [tasks..]",
  describe: "Build the leaderboards as a static site",
  builder: (yargs) =>
    yargs
      .positional("tasks", { type: "string", array: true, describe: "Only these tasks [default: all with standings]" })
      .options({
        out: { type: "string", default: "public", requiresArg: true, describe: "The folder to build into" },
        title: { type: "string", default: "Podium", requiresArg: true, describe: "The site's name" },
        url: {
          type: "string",
          requiresArg: true,
          coerce: webAddress,
          describe: "Where it will be served, for badges and citations",
        },
        templates: textOption("A folder of templates that replace the packaged ones"),
        force: { type: "boolean", describe: "Replace files of the same name that no build wrote" },
      })
      .example("$0 site --out public", "Every leaderboard")
      .example('$0 site sensors --title "Sensor benchmark"', "One task, under your own name"),
  async handler({ tasks, out, title, url, templates, force }) {
    const { Worker } = await import("node:worker_threads");
    const { packageRoot } = await import("../system/paths.ts");
    // The audit runs on another core while the pages are built.
    const auditor = new Worker(join(packageRoot, "dist/audit/report-thread.js"));
    const audit = once(auditor, "message").then(
      ([report]): AuditReport => report,
      (error: Error) => {
        // The leaderboards need no task file, so a bad one costs only the audit.
        if (error.name !== "InputError") throw error;
        tell(`The metrics' pages have no audit: ${error.message}`);
        return undefined;
      },
    );
    const { buildSite } = await import("../views/site/build.ts");
    const { writeSite } = await import("../views/site/write-site.ts");
    const options = { tasks: tasks?.length ? tasks : undefined, title, url, templates, audit };
    const { files, notices } = await buildSite(options).finally(() => auditor.terminate());
    writeSite(resolve(out), files, { force });
    tell(...notices, `Built ${[...files.keys()].filter((path) => path.endsWith(".html")).length} pages. Open:`);
    print(resolve(out, "index.html"));
  },
});
