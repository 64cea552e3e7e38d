import { existsSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { type DataFile, shownFile } from "../data/find/data-file.ts";
import { createFinder } from "../data/find/finder.ts";
import type { Source } from "../data/find/source.ts";
import { readingOf } from "../data/reading.ts";
import { heldTable, openTable } from "../data/table.ts";
import { DELIMITED, tableBytes } from "../data/write-table.ts";
import type { Applied, Applier } from "../kinds/apply.ts";
import type { Kind } from "../kinds/kind.ts";
import { messageAbout } from "../run/results.ts";
import { withTaskCode } from "../run/task-code/launch.ts";
import { withWeightsHere } from "../sandbox/addresses.ts";
import { needGpu } from "../sandbox/gpu.ts";
import { Host } from "../sandbox/host.ts";
import { casesAtOnce, discard, type LaunchOptions, prepareLaunch } from "../sandbox/launch.ts";
import type { ProgramOptions } from "../sandbox/program.ts";
import { InputError, ifBadInput } from "../system/errors.ts";
import { withoutUndefined } from "../system/group.ts";
import { writeAtomic } from "../system/write.ts";
import { checked } from "../task/issues.ts";
import { limitsSchema } from "../task/schema.ts";
import { loadTask, type Task } from "../task/task.ts";
import type { AppliedTable, ApplyResult, HeldColumns } from "../views/apply-text.ts";
import { FORMATS, type Format, planFiles, refuseOverwriting } from "./apply-files.ts";
import { programToApply } from "./apply-program.ts";
import { type CommonOptions, checkOptions } from "./open.ts";

/** Any other key is one of the kind's, such as `train`, `horizon` or `decimal`. */
export interface ApplyOptions
  extends Pick<CommonOptions, "jobs" | "onProgress" | "onNotice">,
    Pick<ProgramOptions, "include" | "params">,
    Pick<LaunchOptions, "sandbox" | "threads" | "gpu"> {
  kind?: string;
  /** Gives the kind, the limits, and its first dataset's keys as defaults. */
  task?: string;
  /** A file, or a folder for a folder's tables. Without it the columns are returned. */
  out?: string;
  format?: Format;
  /** An HTML file for pictures. With "" it is `apply-report.html`. */
  report?: string;
  skip?: string[];
  seed?: number;
  timeout?: number;
  [key: string]: unknown;
}

/** A path, or columns by name. Unlike an object, a Map keeps names such as "0" in their order. */
type ApplyInput = string | HeldColumns | Map<string, HeldColumns[string]>;

const MOST_PICTURED = 20;

/** The kind's keys: the given ones, over those of the task. `train` is a file's path where there is such a file. */
function keysOf(kind: Kind, { keys }: Applier, options: Record<string, unknown>, task?: Task) {
  // Kinds with several roles have the time among their `columns`.
  const { time, ...rest } = options;
  const given = time && "columns" in keys.shape ? { ...rest, columns: { ...(rest.columns as object), time } } : options;
  const stranger = Object.keys(given).find((key) => !Object.hasOwn(keys.shape, key));
  if (stranger)
    throw new InputError(`--${stranger === "columns" ? "column" : stranger} has no meaning for the kind ${kind.id}`);
  const declared = Object.entries({ ...(task?.protocol as object), ...(task?.datasets[0] as object) });
  const defaults = declared.filter(([key, value]) => keys.shape[key]?.safeParse(value).success);
  const { train } = given;
  const source =
    typeof train === "string" && (existsSync(train) || /\.[a-z]+$/i.test(train))
      ? { train: { path: resolve(train) } }
      : {};
  return checked(keys, { ...Object.fromEntries(defaults), ...given, ...source }, () => "apply:") as { train?: unknown };
}

/**
 * Runs a program on a user's own data, which needs no labels: a file, a folder or zip of files, or columns in memory.
 * With one table a failure is thrown. With several, the others still get their results.
 */
export async function apply(given: string, input: ApplyInput, options: ApplyOptions = {}): Promise<ApplyResult> {
  checkOptions(options);
  if (options.task === undefined) return applyAs(undefined, given, input, options);
  return withTaskCode(loadTask(options.task), options, (task) => applyAs(task, given, input, options));
}

async function applyAs(task: Task | undefined, given: string, input: ApplyInput, options: ApplyOptions) {
  const { kind: _, task: __, include, params, sandbox, threads, gpu, jobs, seed = 0, timeout, ...rest } = options;
  const { out, format, report: reportName, skip, onProgress, onNotice, ...own } = rest;
  if (format && !FORMATS.includes(format)) throw new InputError(`--format takes ${FORMATS.join(", ")}`);
  const { kind, program } = programToApply(given, { kind: options.kind, task, include, params });
  const applier = await kind.applier?.(task?.protocol);
  if (!applier) throw new InputError(`programs of the kind "${kind.id}" cannot be applied`);
  const keys = keysOf(kind, applier, withoutUndefined(own), task);
  const reading = readingOf(keys as object);

  const report = reportName === "" ? "apply-report.html" : reportName;
  const { files, partnerOf, inputs, paths } = await planFiles(typeof input === "string" ? input : undefined, {
    finder: createFinder(task?.folders.datasets ?? ".", { onNotice }),
    skip: skip ?? (task?.datasets[0] as { skip?: string[] })?.skip,
    train: typeof keys.train === "object" ? (keys.train as Source) : undefined,
    ...{ out, format },
  });
  refuseOverwriting([...paths, ...(report ? [report] : [])], [...inputs, given]);

  const limits = task?.limits ?? limitsSchema.parse({});
  const hidden = [...new Set(inputs.map((path) => dirname(path)))];
  if (gpu) needGpu();
  const conditions = { memory: limits.memory, sandbox, hidden, threads, gpu, onNotice };
  const launch = await prepareLaunch(await withWeightsHere(program), kind.contract, conditions);
  const tables: AppliedTable[] = [];
  const pictures: Applied["picture"][] = [];

  async function read(at: number) {
    const file = files[at];
    const table = file
      ? await openTable(file, reading)
      : heldTable("the table", input instanceof Map ? input : Object.entries(input), reading);
    table.rewritten =
      DELIMITED.test(paths[at] ?? "") && extname(paths[at]).toLowerCase() === extname(file?.name ?? "").toLowerCase();
    const drive = await (applier as Applier).prepare(table, keys, () =>
      openTable(partnerOf(file ?? { name: "" }), reading),
    );
    return { file, table, drive };
  }

  async function applyTo(at: number, host: Host): Promise<AppliedTable> {
    // The table is read while the program's host starts.
    const prepared = setImmediate().then(() => read(at));
    const running = host.runCase(seed, timeout ?? limits.seconds, async (call) => (await prepared).drive(call));
    await Promise.allSettled([prepared, running]);
    const [{ file, table }, outcome] = await Promise.all([prepared, running]);
    if (outcome.status !== "ok")
      throw new InputError(
        [outcome.printed, messageAbout(program.main, { case: table.file, message: outcome.message })]
          .filter(Boolean)
          .join("\n"),
      );
    const { columns, text, decimal, picture, ...findings } = outcome.value;
    if (report && at < MOST_PICTURED) pictures[at] = picture;
    const common = {
      file: table.file,
      rows: columns[0].cells.length,
      seconds: outcome.seconds,
      printed: outcome.printed || undefined,
      ...findings,
    };
    if (out === undefined) {
      const held = columns.map((each) => [each.name, (file && each.type === "number" && each.stored) || each.cells]);
      return { ...common, columns: Object.fromEntries(held) };
    }
    // Only a table that had tabs under such a name keeps them in a .csv file.
    const { delimiter } = table.style;
    const dialect = {
      decimal,
      delimiter: delimiter === "\t" && !/\.(csv|txt)$/i.test(file?.name ?? "") ? undefined : delimiter,
    };
    writeAtomic(paths[at], text ?? (await tableBytes(paths[at], columns, dialect)));
    return { ...common, out: paths[at] };
  }

  const waiting = files.keys();
  let done = 0;
  async function work(): Promise<void> {
    const host = new Host(launch);
    try {
      for (const at of waiting) {
        const failed = (error: InputError) =>
          files.length > 1 ? { file: shownFile(files[at] as DataFile), failure: error.message } : Promise.reject(error);
        tables[at] = await applyTo(at, host).catch(ifBadInput(failed));
        onProgress?.({
          label: program.name,
          unit: "cases",
          done: ++done,
          total: files.length,
          share: done / files.length,
        });
      }
    } finally {
      await host.stop();
    }
  }
  await Promise.all(Array.from({ length: Math.min(files.length, jobs ?? casesAtOnce(conditions)) }, work)).finally(() =>
    discard(launch),
  );
  const result = { kind: kind.id, program: program.name, tables, rowByRow: applier.rowByRow, report };
  if (report) writeAtomic(report, (await import("../views/apply-report.ts")).applyReport(result, pictures));
  return result;
}
