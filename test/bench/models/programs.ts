// Real models, for the benchmark and for test/real. Their packages take several gigabytes.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { newProgram } from "../../../lib/index.ts";
import { discard, prepareLaunch } from "../../../lib/sandbox/launch.ts";
import { readProgram } from "../../../lib/sandbox/program.ts";
import { folderWith } from "../../support.ts";

export const MODELS = {
  torch: { file: "model.py", include: ["weights.pt"] },
  stumpy: { file: "matrix_profile.py" },
  pyod: { file: "estimator.py" },
  aeon: { file: "estimator.py", params: { estimator: "aeon.anomaly_detection.series.distance_based:KMeansAD" } },
};

/** A workspace with the model, and the folder of its packages. The data stays offline, but the packages cannot. */
export async function workspaceFor(name) {
  process.env.UV_OFFLINE = "0";
  const cwd = folderWith({ "matrix_profile.py": readFileSync(new URL("matrix_profile.py", import.meta.url)) });
  await newProgram(join(cwd, "model.py"), "anomaly", "torch");
  await newProgram(join(cwd, "estimator.py"), "anomaly", "estimator");
  const program = readProgram(join(cwd, MODELS[name].file));
  const launch = await prepareLaunch(program, { name: "detect", returns: [] }, { memory: 1, sandbox: false });
  discard(launch);
  const { packages } = launch.settings;
  const threads = Object.entries(launch.env).filter(([variable]) => variable.endsWith("_NUM_THREADS"));
  const env = { ...Object.fromEntries(threads), PYTHONPATH: packages };
  if (name === "torch") execFileSync(launch.command[0], ["model.py"], { cwd, env });
  return { cwd, env, python: launch.command[0] };
}

export function flagsOf(name) {
  const { file, include = [], params = {} } = MODELS[name];
  const settings = Object.entries(params).map((pair) => `--param=${pair.join("=")}`);
  return [file, ...include.map((path) => `--include=${path}`), ...settings];
}
