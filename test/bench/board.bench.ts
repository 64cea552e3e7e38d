import { writeEntries } from "../../lib/entries/write-entry.ts";
import { seeded } from "../../lib/system/random.ts";
import { loadTask } from "../../lib/task/task.ts";
import { runEntry } from "../ranking/support.ts";
import { folderWith } from "../support.ts";
import { report, timeCommand } from "./measure.ts";

const ENTRIES = 60;

/** A workspace with a task in TSB-AD's layout, its list of cases, and made-up entries. Ranking needs no data. */
export async function largeBoard(count) {
  const cases = Array.from({ length: count }, (_, at) => ({
    id: `${at}_F${at % 23}_id_${at}_Sensor_tr_500_1st_900`,
    family: `F${at % 23}`,
    digest: `digest ${at}`,
  }));
  const cwd = folderWith({
    "tasks/large.yaml": "extends: tsb-ad-u\ndatasets: [{ format: tsb-ad, path: none.zip, only: { path: list.csv } }]\n",
    "tasks/list.csv": `file_name\n${cases.map(({ id }) => `${id}.csv\n`).join("")}`,
  });
  const home = process.cwd();
  process.chdir(cwd);
  const task = loadTask("large");
  const random = seeded(1);
  const figures = () => ({ metrics: Object.fromEntries(task.metrics.map(({ id }) => [id, random()])) });
  for (let at = 0; at < ENTRIES; at++)
    await writeEntries(task, () => [runEntry(task, cases, `entry-${at}`, cases.map(figures))]);
  process.chdir(home);
  return cwd;
}

export default async function board() {
  for (const count of [870, 8700])
    report(
      `rank, ${ENTRIES} entries × ${count} cases × 9 metrics`,
      timeCommand(["rank", "large"], { cwd: await largeBoard(count) }).ms,
    );
  const cwd = folderWith();
  report("rank tsi-point50", timeCommand(["rank", "tsi-point50"], { cwd }).ms);
  report(
    "submit anomaly-demo z-score",
    timeCommand(["submit", "anomaly-demo", "z-score", "--name", "mine"], { cwd }).ms,
  );
  report("verify it", timeCommand(["verify", "anomaly-demo", "mine"], { cwd }).ms);
  report("run it, cached, among the entries", timeCommand(["run", "anomaly-demo", "z-score"], { cwd }).ms);
  if (!process.env.PODIUM_DATA) return console.log("PODIUM_DATA is not set, so tsb-ad-u is left out");
  for (const when of ["parsing its data", "again"])
    report(`rank tsb-ad-u, ${when}`, timeCommand(["rank", "tsb-ad-u"], { cwd }).ms);
  const run = ["run", "tsb-ad-u", "z-score", "--family", "NAB"];
  timeCommand(run, { cwd });
  report("run tsb-ad-u z-score on NAB, cached, among the published", timeCommand(run, { cwd }).ms);
}
