import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { median } from "simple-statistics";
import { packageRoot } from "../../lib/system/paths.ts";
import { folderWith } from "../support.ts";

/** The median time of `work` in milliseconds, after as many runs again to warm up. */
export function timeOf(work, runs = 21) {
  const times = Array.from({ length: 2 * runs }, () => {
    const began = performance.now();
    work();
    return performance.now() - began;
  });
  return median(times.slice(runs));
}

/** The wall time of one run of the built command, in milliseconds, and what it printed. */
export function timeCommand(args, { cwd = folderWith(), env = {} } = {}) {
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(packageRoot, "bin/podium.js"), ...args], {
    cwd,
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(`podium ${args.join(" ")} exited with ${status}\n${stderr}`);
  return { ms: performance.now() - began, stdout };
}

/** Runs a script of this folder with a peer's Python: JSON in, JSON out. */
export function runPeer(python, script, input) {
  const env = { ...process.env, PYTHONPATH: join(packageRoot, "python") };
  const options = { env, input: JSON.stringify(input), encoding: "utf8", maxBuffer: 2 ** 28 };
  return JSON.parse(execFileSync(python, [join(packageRoot, "test/bench", script)], options));
}

const shown = (ms) => (ms >= 1000 ? `${(ms / 1000).toPrecision(3)} s` : `${ms.toPrecision(3)} ms`);

/** Prints one measurement, with its ratio to a peer's where there is one. */
export function report(what, ms, peer = undefined) {
  const ratio = peer && peer.ms / ms;
  const against = peer ? `  ${peer.name} ${shown(peer.ms)}, ${ratio.toFixed(ratio < 100 ? 1 : 0)}x` : "";
  console.log(`${what.padEnd(64)} ${shown(ms).padStart(10)}${against}`);
}
