import { InputError } from "../system/errors.ts";
import type { Reported } from "../views/site/report.ts";
import { runSettings } from "./options.ts";
import { tell } from "./terminal.ts";

export const reportOption = {
  type: "string",
  describe: "Write pictures of the best and worst cases to an HTML file [default: <task>-report.html]",
  coerce(file: string) {
    // In `--report detector.py` the program would be taken for the file, and overwritten.
    if (file !== "" && !/\.html?$/i.test(file))
      throw new InputError(`--report takes a file that ends in .html, not "${file}"; name programs before it`);
    return file;
  },
} as const;

export async function writeReport(
  reported: Reported,
  args: Parameters<typeof runSettings>[0] & { report?: string; jobs?: number },
): Promise<void> {
  const { withPool } = await import("../run/pool.ts");
  const { reportPage } = await import("../views/site/report.ts");
  const { writeAtomic } = await import("../system/write.ts");
  const file = args.report || `${reported.task.id}-report.html`;
  writeAtomic(file, await withPool(args.jobs, (pool) => reportPage(pool, reported, runSettings(args))));
  tell(`Pictures of the best and worst cases: ${file}`);
}
