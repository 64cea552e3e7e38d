import { chmodSync, existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { draftIn } from "./drafts.ts";
import { InputError } from "./errors.ts";
import { cacheFolder, isInside, shownPath } from "./paths.ts";

export interface WriteOptions {
  /** A file that checks itself when read, or is quickly made again, need not wait for the disk. */
  durable?: boolean;
  /** A folder on the same disk for the unfinished file, where the file's own is too large to search for old ones. */
  drafts?: string;
}

/**
 * Writes a whole file or nothing, through a link and keeping the permissions. The write-file-atomic package would not
 * do: it overlooks a short write, so on a disk that fills it puts a cut file in place of a good one.
 */
export function writeAtomic(
  path: string,
  content: string | Uint8Array,
  { durable = true, drafts }: WriteOptions = {},
): void {
  let draft: string | undefined;
  try {
    const old = statSync(path, { throwIfNoEntry: false });
    // A pipe or a device, such as /dev/stdout, must stay what it is.
    if (old && !old.isFile()) {
      writeFileSync(path, content);
      return;
    }
    const target = old ? realpathSync(path) : path;
    const folder = drafts ?? dirname(target);
    for (const each of new Set([dirname(target), folder])) mkdirSync(each, { recursive: true });
    draft = draftIn(folder);
    writeFileSync(draft, content, { flag: "wx", flush: durable });
    if (old && statSync(draft).mode !== old.mode) chmodSync(draft, old.mode);
    renameSync(draft, target);
  } catch (error) {
    if (draft && existsSync(draft)) rmSync(draft);
    throw cannotWrite(path, error);
  }
}

/** The system's refusal, with the setting that moves the folder. */
export function cannotWrite(path: string, error: unknown, advice?: string): InputError {
  // After the comma come the system call and the draft's name.
  const [cause] = (error as Error).message.split(", ");
  const help = advice ?? (isInside(path, cacheFolder()) ? "PODIUM_CACHE moves the cache to another folder" : undefined);
  return new InputError(`cannot write ${shownPath(path)}: ${cause}${help ? `\n${help}.` : ""}`);
}
