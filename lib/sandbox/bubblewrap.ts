import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, join, relative } from "node:path";
import { cacheFolder, dataFolders, isInside, packageRoot } from "../system/paths.ts";

const SYSTEM = ["/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives"];
const TEMP_BYTES = String(64 * 2 ** 20);

const ISOLATION = [
  ...["--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL", "--hostname", "sandbox"],
  // As process 1 the host cannot be killed from inside, and its end ends every other process.
  ...["--as-pid-1", "--die-with-parent", "--new-session"],
  ...[
    "--proc",
    "/proc",
    "--dev",
    "/dev",
    "--size",
    TEMP_BYTES,
    "--tmpfs",
    "/dev/shm",
    "--size",
    TEMP_BYTES,
    "--tmpfs",
    "/tmp",
  ],
];

export interface Mounts {
  /** Visible, read-only, at their own paths. */
  needs: string[];
  /** Visible, read-only, elsewhere: the path inside, to the path outside. */
  mounts: Record<string, string>;
  /** Folders to cover should they lie inside something visible, beside the workspace, the data and the cache. */
  hidden: string[];
  /** Device files to open, each under /dev by its own name. */
  devices?: string[];
}

function findBubblewrap(): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, "bwrap"))
    .find(existsSync);
}

/** The command that runs what follows it with nothing but these in sight. */
export function bubblewrapCommand({ needs, mounts, hidden, devices = [] }: Mounts): string[] {
  const present = [...new Set([...SYSTEM, ...needs])].filter(existsSync);
  const visible = present.filter((path) => !present.some((other) => other !== path && isInside(path, other)));
  const secrets = [process.cwd(), packageRoot, cacheFolder(), homedir(), ...dataFolders(), ...hidden]
    .filter(existsSync)
    .map((path) => realpathSync(path));
  const inSight = visible.flatMap((path) => {
    const real = realpathSync(path);
    return secrets
      .filter((secret) => secret !== real && isInside(secret, real))
      .map((secret) => join(path, relative(real, secret)));
  });
  const covers = [...new Set(inSight)].filter(
    (path) => !inSight.some((other) => other !== path && isInside(path, other)),
  );
  const uncovered = present.filter((path) => covers.some((cover) => isInside(path, cover)));
  return [
    findBubblewrap() as string,
    ...ISOLATION,
    ...visible.flatMap((path) => ["--ro-bind", path, path]),
    ...covers.flatMap((path) => ["--tmpfs", path]),
    ...uncovered.flatMap((path) => ["--ro-bind", path, path]),
    ...Object.entries(mounts).flatMap(([inside, outside]) => ["--ro-bind", outside, inside]),
    ...devices.flatMap((path) => ["--dev-bind", path, join("/dev", basename(path))]),
    ...[...covers, "/dev", "/"].flatMap((path) => ["--remount-ro", path]),
    ...["--chdir", "/tmp", "--"],
  ];
}

/** The bubblewrap that last passed its trial, which a search would otherwise repeat for each candidate. */
let proven: string | undefined;

/** Why there is no sandbox here and how to get one; undefined if there is one. */
export function sandboxProblem(): string | undefined {
  if (process.platform !== "linux") {
    return `the sandbox needs Linux; run Podium ${process.platform === "win32" ? "under WSL 2" : "in a Linux container"}`;
  }
  const bwrap = findBubblewrap();
  if (!bwrap)
    return 'bubblewrap is not installed; install it, as with "sudo apt install bubblewrap" or "sudo dnf install bubblewrap"';
  if (bwrap === proven) return undefined;
  const [, ...args] = bubblewrapCommand({ needs: [], mounts: { "/bwrap": bwrap }, hidden: [] });
  // Any program will do for a trial, and this one is known to be there.
  const trial = spawnSync(bwrap, [...args, "/bwrap", "--version"], { encoding: "utf8", env: {} });
  const refusal = trial.error?.message ?? (trial.stderr.startsWith("bwrap:") ? trial.stderr.trim() : undefined);
  if (!refusal) {
    proven = bwrap;
    return undefined;
  }
  const [, major, minor] = /(\d+)\.(\d+)/.exec(spawnSync(bwrap, ["--version"], { encoding: "utf8" }).stdout) ?? [];
  if (major === "0" && Number(minor) < 8)
    return "this bubblewrap is too old; install version 0.8 or later, which conda-forge also has";
  return `bubblewrap may not start here (${refusal}); it needs unprivileged user namespaces, which AppArmor on Ubuntu 24.04 and most containers withhold. docs/sandbox.md says how to allow them`;
}
