import { cpSync } from "node:fs";
import { zipSync } from "fflate";
import { detector } from "../evolve/scripted.ts";
import { testWith, withServer } from "../support.ts";
import { series, taskOn, workspace } from "./trouble.ts";

/** Chooses trials by a pattern. */
const { FAULTS_ONLY = "" } = process.env;
export const trial = (name, work) =>
  new RegExp(FAULTS_ONLY).test(name) && testWith("sandbox", "python", "unshare")(name, work);
export const note = (text) => process.stdout.write(`\n${text}\n`);

export const SUBMIT = "submit tiny high.ts --name x --jobs 1";
export const REPLACE = "submit tiny low.ts --name x --replace --jobs 1";
export const ENTRY = "leaderboards/tiny/entries/x";
export const STANDINGS = "leaderboards/tiny/standings.json";
export const EVOLVE = "evolve small --model scripted --from start.ts --iterations 3 --out out --jobs 1";
export const SEARCH = {
  "tasks/small.yaml": "extends: anomaly-demo\nobjective: { cases: 2 }\n",
  "start.ts": detector(0),
};

export const figures = async (space) =>
  JSON.parse(await space.ok("rank tiny --json")).rows.map(({ name, overall }) => [name, overall]);

export function copyOf(space) {
  const copy = workspace();
  cpSync(space.root, copy.root, { recursive: true });
  return copy;
}

/** Runs `work` on a workspace whose data comes slowly from a server. */
export function downloading(work, disturb = () => false) {
  const bodies = { "/a.csv": Buffer.from(series(1)), "/b.zip": zipSync({ "b.csv": Buffer.from(series(2)) }) };
  function serve({ url }, response) {
    if (disturb(response, bodies[url])) return;
    response.write(bodies[url].subarray(0, 500));
    setTimeout(() => response.end(bodies[url].subarray(500)), 300);
  }
  return withServer(serve, (address) => {
    const sources = Object.keys(bodies).map((name) => `path: far${name}, url: "${address}${name}"`);
    return work(workspace({ "tasks/tiny.yaml": taskOn(...sources) }));
  });
}

export const pinned = (space) => space.read("tasks/tiny.lock.json");
