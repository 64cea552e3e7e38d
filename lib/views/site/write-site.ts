import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { readJsonBelow } from "../../entries/guarded.ts";
import { abridge, InputError } from "../../system/errors.ts";
import { isInside, shownPath } from "../../system/paths.ts";
import { writeAtomic } from "../../system/write.ts";
import { checked } from "../../task/issues.ts";

/** Lists what the last build wrote, with hashes, which is how a page is told from a file of the user's. */
const MANIFEST = ".podium-site.json";
const manifestSchema = z.object({ files: z.record(z.string(), z.string()) });

const hashOf = (text: string | Uint8Array) => createHash("sha256").update(text).digest("hex").slice(0, 16);
const hashAt = (path: string) => (existsSync(path) && statSync(path).isFile() ? hashOf(readFileSync(path)) : undefined);

/**
 * Writes a site into a folder that may hold other files. None of those is deleted, and none is replaced without
 * `force`. A page of an earlier build that the site no longer has is removed, unless it was edited since.
 */
export function writeSite(folder: string, files: Map<string, string | Uint8Array>, { force = false } = {}): void {
  const now = Object.fromEntries([...files].map(([path, text]) => [path, hashOf(text)]));
  const changed = [...files].filter(([path]) => hashAt(join(folder, path)) !== now[path]);
  const taken = changed.map(([path]) => path).filter((path) => existsSync(join(folder, path)));
  // Read last, so that it lists whatever another build has written meanwhile.
  const manifest = join(folder, MANIFEST);
  const earlier = existsSync(manifest)
    ? checked(manifestSchema, readJsonBelow(folder, [MANIFEST], 64), () => shownPath(manifest)).files
    : {};
  const foreign = taken.filter((path) => !(path in earlier));
  if (foreign.length > 0 && !force)
    throw new InputError(
      `${shownPath(folder)} already holds ${abridge(foreign, 3)}, which no build wrote; choose another folder, or replace with --force`,
    );
  const record = (listed: object) =>
    writeAtomic(manifest, `${JSON.stringify({ version: 1, files: listed }, null, 1)}\n`);
  // Recorded first, so that a build that is cut short knows its own files next time.
  record({ ...earlier, ...now });
  for (const [path, text] of changed) writeAtomic(join(folder, path), text, { durable: false });
  for (const [name, hash] of Object.entries(earlier)) {
    const path = join(folder, name);
    if (!files.has(name) && isInside(path, folder) && hashAt(path) === hash) rmSync(path);
  }
  record(now);
}
