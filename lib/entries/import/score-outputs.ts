import { createHash } from "node:crypto";
import { readStored, writeStored } from "../../data/cache/store.ts";
import { digestOf } from "../../data/digest.ts";
import { type DataFile, readBytes, shownFile } from "../../data/find/files.ts";
import { isTable } from "../../data/table.ts";
import { type Case, InvalidOutput } from "../../kinds/kind.ts";
import { knownFacts, loadCase } from "../../run/case-data.ts";
import { checkPin, withFacts } from "../../run/job.ts";
import type { OnProgress } from "../../run/pool.ts";
import type { CaseResult } from "../../run/results.ts";
import { pinsOf } from "../../run/run-program.ts";
import { failedScores, scoreCase } from "../../run/score-case.ts";
import { abridge, InputError } from "../../system/errors.ts";
import { buildId } from "../../system/paths.ts";
import type { Task } from "../../task/task.ts";
import type { CaseRow } from "../entry.ts";
import { rowOf } from "../run-entry.ts";
import type { Keys } from "./keys.ts";

type Covers = "whole" | "test";
type Scored = CaseResult & { output?: string };

const isOutput = (file: DataFile): boolean => isTable(file) || /\.npy$/i.test(file.name);

/** The files of raw predictions, by the id of the case that each is named after. */
export function outputFiles(files: DataFile[], keys: Keys, unknown?: "refuse" | "skip"): Map<string, DataFile> {
  const found = new Map<string, DataFile>();
  const strangers: string[] = [];
  for (const file of files.filter(isOutput)) {
    const id = keys.caseNamed(file.name)?.id;
    const other = found.get(id as string);
    if (other) throw new InputError(`${shownFile(other)} and ${shownFile(file)} are both predictions for ${id}`);
    if (id) found.set(id, file);
    else strangers.push(shownFile(file));
  }
  if (strangers.length > 0 && unknown !== "skip")
    throw new InputError(
      `named after no case of the task: ${abridge(strangers, 5)}\nTo leave them out, set "unknown" to skip.`,
    );
  if (found.size === 0) throw new InputError(`no .npy file or table is named after a case, such as ${keys.ids[0]}.npy`);
  return found;
}

/** Scores raw predictions on cases whose data is here. A case without a file has failed. */
export async function scoreOutputs(
  task: Task,
  cases: Case[],
  files: Map<string, DataFile>,
  { covers, cache = true, onProgress }: { covers: Covers; cache?: boolean; onProgress?: OnProgress },
): Promise<CaseRow[]> {
  const pinOf = pinsOf(task);
  const rows: CaseRow[] = [];
  for (const source of cases) {
    const file = files.get(source.id);
    const facts = knownFacts(task.kind, source) ?? (await loadCase(task.kind, source)).facts;
    checkPin({ source, pin: pinOf(source) }, facts);
    const key = digestOf([file, covers, facts.digest, task.fingerprint, buildId()]);
    const stored = cache ? readStored<Scored>("outputs", key) : undefined;
    const result = stored ?? (await scoreOutput(task, source, file, covers));
    if (!stored) writeStored("outputs", key, result);
    rows.push({ ...rowOf(source, 0, withFacts(result, facts)), seconds: undefined, output: result.output });
    onProgress?.({ done: rows.length, total: cases.length, share: rows.length / cases.length });
  }
  return rows;
}

async function scoreOutput(task: Task, source: Case, file: DataFile | undefined, covers: Covers): Promise<Scored> {
  const { kind, protocol, metrics } = task;
  if (!kind.readOutput)
    throw new InputError(`raw predictions cannot be read for the kind "${kind.id}"; submit a program`);
  const { data, facts } = await loadCase(kind, source);
  const common = { seconds: 0, digest: facts.digest };
  if (!file)
    return { ...common, status: "error", metrics: failedScores("error", metrics), message: "has no file for {case}" };
  const output = createHash("sha256")
    .update(await readBytes(file))
    .digest("hex");
  try {
    const prediction = await kind.readOutput(file, data, protocol, covers);
    return { ...common, output, status: "ok", ...scoreCase(kind, protocol, metrics, data, prediction) };
  } catch (error) {
    if (!(error instanceof InvalidOutput)) throw error;
    return { ...common, output, status: "invalid", metrics: failedScores("invalid", metrics), message: error.message };
  }
}
