import { describeRates, scoreRates } from "../../lib/index.ts";
import { drawProcess } from "../../lib/kinds/jump/prior.ts";
import { evenGrid, simulate } from "../../lib/kinds/jump/simulate.ts";
import { seeded } from "../../lib/system/random.ts";
import { folderWith } from "../support.ts";
import { report, timeCommand, timeOf } from "./measure.ts";

const TRIVIAL = {
  "trivial.ts":
    "export const estimateMjpParameters = (g, v, l, n) => [Array(n).fill(Array(n).fill(1)), Array(n).fill(1 / n)];",
  "trivial.py": "def estimate_mjp_parameters(g, v, l, n):\n    return [[1.0] * n] * n, [1 / n] * n\n",
};

export default function () {
  const random = seeded(0);
  const [truth, estimate] = [0, 1].map(() => drawProcess(6, { rates: "beta", scale: 1 }, random));
  const times = evenGrid(10);
  const draw = (length) => Array.from({ length }, () => simulate(truth, times, 0.01, random).labels);
  const rates = { truth: truth.rates, estimate: estimate.rates };
  const all = { ...rates, initial: { truth: truth.initial, estimate: estimate.initial }, times, paths: draw(300) };
  report(
    "jump: simulate 300 paths of 100 snapshots",
    timeOf(() => draw(300)),
  );
  report(
    "jump: rate RMSE, 6 states",
    timeOf(() => scoreRates(rates), 1001),
  );
  report(
    "jump: all seven metrics, 300 paths",
    timeOf(() => scoreRates(all)),
  );
  report(
    "jump: derived quantities, 6 states",
    timeOf(() => describeRates(truth), 201),
  );

  const rows = draw(10_000).map((labels, path) => labels.map((label, at) => `${path},${at},${label}\n`).join(""));
  const cwd = folderWith({
    ...TRIVIAL,
    "paths.csv": `path,time,state\n${rows.join("")}`,
    "own.yaml": "title: Own\nkind: jump\nmetrics: [hellinger-paths]\ndatasets: [{ format: table, path: paths.csv }]",
  });
  const env = { PODIUM_CACHE: folderWith() };
  const run = (what, ...args) => report(`jump: ${what}`, timeCommand(["run", ...args, "--no-cache"], { cwd, env }).ms);
  run("jump-prior, trivial TypeScript", "jump-prior", "trivial.ts");
  if (process.env.PODIUM_PYTHON) run("jump-prior, trivial Python", "jump-prior", "trivial.py");
  run("jump-dfr, counting", "jump-dfr", "counting");
  run("a CSV of a million snapshots, first read", "own.yaml", "counting");
  run("a CSV of a million snapshots, cached", "own.yaml", "counting");
}
