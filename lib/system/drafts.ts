// A killed command cannot tidy up, so its temporary files and folders carry its process id, and the next one does.
import { createHash, randomBytes } from "node:crypto";
import { existsSync, lstatSync, readdirSync, readlinkSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";

const DRAFT = /^\.podium-([0-9a-f]{8})-(\d+)-[0-9a-f]{12}$/;
/** Nobody can ask after a process on another machine, and a case may run for days. */
const ABANDONED_MS = 7 * 24 * 3600 * 1000;

/** Where this process's id means something. Containers can share a host name, but not these. */
const PROCESSES = "/proc/self/ns/pid";
const machine = createHash("sha256")
  .update(hostname() + (existsSync(PROCESSES) ? readlinkSync(PROCESSES) : ""))
  .digest("hex")
  .slice(0, 8);

const swept = new Set<string>();

/** A new path in `folder` for a temporary file or folder. The first call for a folder clears what others abandoned. */
export function draftIn(folder: string): string {
  if (!swept.has(folder)) sweep(folder);
  swept.add(folder);
  return join(folder, `.podium-${machine}-${process.pid}-${randomBytes(6).toString("hex")}`);
}

function sweep(folder: string): void {
  for (const name of readdirSync(folder)) {
    const [, place, pid] = DRAFT.exec(name) ?? [];
    if (!place) continue;
    const path = join(folder, name);
    try {
      const { uid, mtimeMs } = lstatSync(path);
      const abandoned = place === machine ? hasEnded(Number(pid)) : Date.now() - mtimeMs > ABANDONED_MS;
      if (abandoned && uid === (process.getuid?.() ?? uid)) rmSync(path, { recursive: true });
    } catch {
      // Another command was quicker.
    }
  }
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
