import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../../lib/system/paths.ts";

/** The files of the manual's forecasting example, by path. */
export function documentedExample() {
  const page = readFileSync(join(packageRoot, "docs/extending.md"), "utf8");
  return Object.fromEntries([...page.matchAll(/^```\w+ (\S+)\n(.*?)^```/gms)].map(([, path, text]) => [path, text]));
}

export const SEASONAL = `import numpy as np


def forecast(history, horizon):
    return np.resize(history[-7 * 24 :].reshape(7, 24).mean(axis=0), horizon)
`;

/** A daily cycle with a little noise that follows from the position alone. */
export const cycle = (hours, phase = 0) =>
  Array.from({ length: hours }, (_, at) => 10 + 3 * Math.sin((at * Math.PI) / 12 + phase) + ((at * at) % 7) / 10);

export const csv = (columns) =>
  [Object.keys(columns), ...Object.values(columns)[0].map((_, at) => Object.values(columns).map((each) => each[at]))]
    .map((row) => `${row.join(",")}\n`)
    .join("");
