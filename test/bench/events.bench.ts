// Set OTD_ORIGINAL to nhps/distance/utils/edit_distance.py of hongyuanmei/neural-hawkes-particle-smoothing,
// the code that EasyTPP refers its users to, to time that as well.
import { join } from "node:path";
import { scoreEvents } from "../../dist/index.js";
import { below, seeded } from "../../lib/system/random.ts";
import { folderWith, near } from "../support.ts";
import { report, runPeer, timeCommand, timeOf } from "./measure.ts";

const TRIVIAL = {
  "trivial.ts": `export const predictNextEvents = (times, marks, lengths) =>
    [lengths.map((n, i) => times[i][n - 1] + 1), lengths.map((n, i) => marks[i][n - 1])];`,
  "trivial.py": `def predict_next_events(times, marks, lengths, *context):
    last = range(len(lengths)), lengths - 1
    return times[last] + 1, marks[last]`,
};

function forecast(rows, numMarks) {
  const random = seeded(rows, numMarks);
  const table = (draw) => Array.from({ length: rows }, () => Array.from({ length: 20 }, draw));
  const side = () => ({ dt: table(() => -Math.log(1 - random())), marks: table(() => below(random, numMarks)) });
  return { numMarks, truth: side(), predicted: side() };
}

function metrics() {
  for (const numMarks of [3, 10, 22]) {
    const input = { ...forecast(500, numMarks), metrics: ["otd"] };
    const ms = timeOf(() => scoreEvents(input), 101);
    const asked = { ...input, original: process.env.OTD_ORIGINAL };
    for (const peer of process.env.PODIUM_PYTHON ? runPeer(process.env.PODIUM_PYTHON, "events.py", asked) : []) {
      near(scoreEvents(input).otd, peer.otd, 1e-4, peer.name);
      report(`otd, 500 sequences of 20 events, ${numMarks} marks`, ms, peer);
    }
  }
  const large = forecast(50_000, 10);
  report(
    "all four metrics, 50,000 sequences of 20 events",
    timeOf(() => scoreEvents(large), 3),
  );
}

/** The difference between ten cases of a thousand calls and ten of one call. */
function overhead(program) {
  const rows = [0, 1].flatMap((sequence) => Array.from({ length: 1001 }, (_, time) => `${sequence},${time},0\n`));
  const datasets = Array.from({ length: 10 }, (_, at) => ({ name: `d${at}`, format: "file", path: "e.csv", marks: 1 }));
  const task = (horizon) =>
    JSON.stringify({ title: "Calls", kind: "events", protocol: { horizon }, datasets, metrics: ["rmse-dt"] });
  const files = { "e.csv": `sequence,time,mark\n${rows.join("")}`, "one.yaml": task(1), "many.yaml": task(1000) };
  const cwd = folderWith({ ...TRIVIAL, ...files });
  const [one, many] = ["one.yaml", "many.yaml"].map((name) =>
    Math.min(...[0, 1, 2].map(() => timeCommand(["run", name, program, "--no-cache", "--jobs", "1"], { cwd }).ms)),
  );
  report(`one more call, with its rollout step, ${program}`, (many - one) / (10 * 999));
}

export default function events() {
  metrics();
  const folder = folderWith(TRIVIAL);
  const programs = Object.keys(TRIVIAL).filter((name) => name.endsWith(".ts") || process.env.PODIUM_PYTHON);
  for (const program of programs) overhead(program);
  if (!process.env.PODIUM_DATA) return console.log("events-20 and events-next need PODIUM_DATA");
  report("events-20, parsing its files", timeCommand(["data", "events-20", "--check"]).ms);
  for (const task of ["events-20", "events-next"]) {
    for (const program of programs)
      report(`${task}, ${program}, data cached`, timeCommand(["run", task, join(folder, program), "--no-cache"]).ms);
  }
}
