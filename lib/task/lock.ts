import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as z from "zod";
import type { Case } from "../kinds/kind.ts";
import { InputError } from "../system/errors.ts";
import { exclusively } from "../system/locks.ts";
import { isInside, packageRoot, shownPath } from "../system/paths.ts";
import { writeAtomic } from "../system/write.ts";
import type { Task } from "./task.ts";

const lockSchema = z.strictObject({ version: z.literal(1), cases: z.record(z.string(), z.string()) });

export function lockPath({ file }: Pick<Task, "file">): string {
  return file.replace(/\.ya?ml$/i, ".lock.json");
}

/** The name under which a lock pins a case. */
export function pinName({ id, variant }: Pick<Case, "id" | "variant">): string {
  return variant ? `${id} (${variant})` : id;
}

/** The digest that the task's lock pins for each case. */
export function readLock(task: Pick<Task, "file">): Map<string, string> {
  const path = lockPath(task);
  if (!existsSync(path)) return new Map();
  try {
    return new Map(Object.entries(lockSchema.parse(JSON.parse(new TextDecoder().decode(readFileSync(path)))).cases));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    throw new InputError(`${shownPath(path)}: not a lock of format 1: ${cause}`);
  }
}

/** Pins these digests, and keeps the pins of other cases. */
export async function writeLock(task: Pick<Task, "file">, digests: Map<string, string>): Promise<void> {
  const path = lockPath(task);
  if (isInside(path, packageRoot) && !isInside(process.cwd(), packageRoot)) {
    throw new InputError(
      `${path} belongs to the installed package; write a task of your own that extends this one, and lock that`,
    );
  }
  await exclusively(join(dirname(path), `.${basename(path)}.lock`), () => {
    const pins = [...new Map([...readLock(task), ...digests])].sort(([a], [b]) => (a < b ? -1 : 1));
    writeAtomic(path, `${JSON.stringify({ version: 1, cases: Object.fromEntries(pins) }, null, 2)}\n`);
  });
}
