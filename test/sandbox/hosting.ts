import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ndarray } from "../../lib/data/arrays.ts";
import { checkedScores } from "../../lib/kinds/anomaly/protocol.ts";
import { Host } from "../../lib/sandbox/host.ts";
import { discard, prepareLaunch } from "../../lib/sandbox/launch.ts";
import { readProgram } from "../../lib/sandbox/program.ts";
import { folderWith } from "../support.ts";

/**
 * Hosts the first of `files` as a detector and gives `work` a function that runs one case of three steps.
 * Every value of the case is `mode`, by which the test programs choose what to do.
 */
export async function hosting(files, work, { params = {}, sandbox = "on", memory = 400 * 2 ** 20, ...rest } = {}) {
  const folder = folderWith(files);
  const [main, ...others] = Object.keys(files).map((name) => join(folder, name));
  const program = readProgram(main, { include: others, params });
  const launch = await prepareLaunch(program, { name: "detect", returns: ["scores"] }, { memory, sandbox, ...rest });
  const host = new Host(launch);
  const runCase = (mode, { seconds = 30, seed = 0 } = {}) =>
    host.runCase(seed, seconds, async (call) => {
      const values = ndarray(new Float64Array(3).fill(mode), [3, 1]);
      return [...checkedScores((await call(values, values))[0], 3).data];
    });
  try {
    await work(runCase, host, folder);
  } finally {
    await host.stop();
    discard(launch);
  }
}

/** How many live processes on this machine have this name. */
export function processesNamed(name) {
  return readdirSync("/proc").filter((pid) => {
    try {
      return new RegExp(`^\\d+ \\(${name}\\) [^Z]`).test(readFileSync(`/proc/${pid}/stat`, "utf8"));
    } catch {
      return false;
    }
  }).length;
}
