import { test } from "uvu";
import * as assert from "uvu/assert";
import { digestArrays } from "../../lib/data/digest.ts";
import { events } from "../../lib/kinds/events/index.ts";
import { casesOf } from "../kinds/events/support.ts";
import { folderWith, near, podium } from "../support.ts";

// The last-mark baseline by an independent implementation: dataset, pool, protocol, otd, rmse-e, rmse-dt, smape-dt.
const ROWS = [
  ["taxi", "train", { horizon: 20 }, 44.07467, 4.89248, 0.26483, 69.795],
  ["taobao", "train", { horizon: 20 }, 47.57463, 3.32372, 0.39008, 106.6898],
  ["stackoverflow", "dev", { horizon: 20 }, 54.933, 3.54931, 1.01298, 88.30312],
  ["amazon", "dev", { horizon: 20 }, 53.21306, 4.33066, 0.36418, 59.59141],
  ["retweet", "dev", { horizon: 20 }, 59.13048, 7.50352, 24.46001, 99.01654],
  ["taxi", "train", { horizon: 5 }, 11.64628, 1.35792, 0.23123, 68.08717],
  ["earthquake", "train", { horizon: 5 }, 13.11883, 1.60191, 1.05343, 109.35704],
  ["taobao", "train", { horizon: 20, gaps: "timestamps" }, 50.36994, 3.32372, 1.56401, 113.82231],
  ["stackoverflow", "dev", { horizon: 20, limit: 100 }, 55.28883, 3.58561, 1.01248, 88.24872],
];

const source = (name, split) => ({ path: `events/${name}/${split}.json`, also: [`events/${name}/${split}.pkl`] });

async function baseline(args, cwd = undefined) {
  const run = await podium(["run", ...args, "--json", "--jobs", "1"], { cwd });
  assert.is(run.code, 0, run.stderr);
  return run.json().results[0].families;
}

for (const [name, pool, protocol, ...expected] of ROWS) {
  test(`last mark, median gap on ${name}, ${JSON.stringify(protocol)}`, async () => {
    const datasets = [{ name, format: "splits", train: source(name, pool), test: source(name, "test") }];
    const cwd = folderWith({ "t.yaml": JSON.stringify({ extends: "events-demo", protocol, datasets }) });
    near(Object.values((await baseline(["t.yaml", "last-mark"], cwd))[name]), expected, 1e-4);
  });
}

test("last mark, median gap on taxi's next events", async () => {
  const { taxi } = await baseline(["events-next", "last-mark", "--family", "taxi"]);
  near(taxi, { accuracy: 0, rmse: 0.30723, smape: 69.44868 }, 1e-4);
});

test("an original pickle and its JSON have one digest", async () => {
  const digests = ["events/taxi/dev.pkl", "events/taxi/dev.json"].map(async (path) => {
    const [only] = await casesOf({}, { format: "splits", train: { path }, test: { path } });
    assert.not.ok(only.absent, `${path} is not here`);
    return digestArrays((await events.load(only)).data);
  });
  assert.is(...(await Promise.all(digests)));
});

test.run();
