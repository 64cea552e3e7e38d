import { createHash } from "node:crypto";
import { existsSync, realpathSync, statSync } from "node:fs";
import { type DataFile, shownFile } from "../data/find/data-file.ts";
import { fileAt, readBytes } from "../data/find/files.ts";
import type { Case } from "../kinds/kind.ts";
import type { Program } from "../sandbox/program.ts";
import { weightAt } from "../sandbox/weights.ts";
import { InputError } from "../system/errors.ts";
import { groupBy } from "../system/group.ts";
import { cacheFolder, isInside } from "../system/paths.ts";
import type { Runner } from "./open-task.ts";

async function hashOf(file: DataFile): Promise<string> {
  if (!file.member) return weightAt(file.path).sha256;
  const content = await readBytes(file);
  return createHash("sha256").update(content).digest("hex");
}

/** Refuses weights that are one of the task's files or a copy of one, or part of the cache, which holds them parsed. */
export async function refuseOwnData({ all = [], finder }: Runner, { weights }: Program, cases: Case[]): Promise<void> {
  if (!weights) return;
  const files = [...new Set([...all, ...cases])].flatMap((each) => each.files);
  const paths = new Set([...files.map(({ path }) => path), ...(finder?.found.values() ?? [])]);
  const whole = [...paths].filter((path) => statSync(path).isFile()).map((path) => fileAt(path));
  const bySize = groupBy([...whole, ...files.filter(({ member }) => member)], ({ bytes }) => String(bytes));
  const caches = [cacheFolder("arrays"), cacheFolder("downloads")].filter(existsSync).map((each) => realpathSync(each));
  for (const [name, { bytes, sha256, path }] of Object.entries(weights)) {
    const refusal = (what: string) => new InputError(`${name} may not be included, since it holds answers: ${what}`);
    if (caches.some((cache) => isInside(path as string, cache))) throw refusal("it is part of Podium's cache");
    for (const file of (bytes > 0 && bySize.get(String(bytes))) || [])
      if ((await hashOf(file)) === sha256) throw refusal(`it is the task's own data, ${shownFile(file)}`);
  }
}
