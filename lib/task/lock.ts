import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as z from "zod";
import type { Case } from "../kinds/kind.ts";
import { InputError } from "../system/errors.ts";
import { exclusively } from "../system/locks.ts";
import { isInside, packageRoot, shownPath } from "../system/paths.ts";
import { writeAtomic } from "../system/write.ts";
import type { Task } from "./task.ts";

const lockSchema = z.strictObject({
  version: z.literal(1),
  cases: z.record(z.string(), z.string()),
  undefinedMetrics: z.record(z.string(), z.array(z.string())).default({}),
});

/** What a ranking has to know of a case whose data is absent. */
type Pins = Map<string, { digest: string; undefinedMetrics: string[] }>;

export function lockPath({ file }: Pick<Task, "file">): string {
  return file.replace(/\.ya?ml$/i, ".lock.json");
}

/** The name under which a lock pins a case. */
export function pinName({ id, variant }: Pick<Case, "id" | "variant">): string {
  return variant ? `${id} (${variant})` : id;
}

/** What the task's lock pins, by `pinName`. */
export function readLock(task: Pick<Task, "file">): Pins {
  const path = lockPath(task);
  if (!existsSync(path)) return new Map();
  try {
    const lock = lockSchema.parse(JSON.parse(new TextDecoder().decode(readFileSync(path))));
    const lacking = new Map(Object.entries(lock.undefinedMetrics));
    const pins = Object.entries(lock.cases);
    return new Map(pins.map(([name, digest]) => [name, { digest, undefinedMetrics: lacking.get(name) ?? [] }]));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    throw new InputError(`${shownPath(path)}: not a lock of format 1: ${cause}`);
  }
}

/** Pins these cases, and keeps the pins of other cases. */
export async function writeLock(task: Pick<Task, "file">, added: Pins): Promise<void> {
  const path = lockPath(task);
  if (isInside(path, packageRoot) && !isInside(process.cwd(), packageRoot)) {
    throw new InputError(
      `${path} belongs to the installed package; write a task of your own that extends this one, and lock that`,
    );
  }
  await exclusively(join(dirname(path), `.${basename(path)}.lock`), () => {
    const pins = [...new Map([...readLock(task), ...added])].sort(([a], [b]) => (a < b ? -1 : 1));
    const cases = Object.fromEntries(pins.map(([name, { digest }]) => [name, digest]));
    const lacking = pins.flatMap(([name, { undefinedMetrics: ids }]) => (ids.length > 0 ? [[name, ids]] : []));
    const undefinedMetrics = lacking.length > 0 ? Object.fromEntries(lacking) : undefined;
    writeAtomic(path, `${JSON.stringify({ version: 1, cases, undefinedMetrics }, null, 2)}\n`);
  });
}
