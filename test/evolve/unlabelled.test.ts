import { join } from "node:path";
import * as assert from "uvu/assert";
import { apply } from "../../lib/api/apply.ts";
import { folderWith, testWith } from "../support.ts";
import { edit } from "./scripted.ts";
import { search } from "./searching.ts";

const test = testWith("sandbox");

test("a search improves a program on data without labels, and its folder is applied", async () => {
  const home = folderWith({
    "pump.csv": `time,flow\n${Array.from({ length: 600 }, (_, at) => `${at},${Math.sin(at / 5)}\n`).join("")}`,
    "flat.ts": "export const detect = (train, test) => test.map(([x]) => 0);\n",
    "pump.yaml":
      "{ title: Pump, kind: anomaly, protocol: { convention: time-rcd }, datasets: [{ format: table, path: pump.csv }], metrics: [vus-pr], objective: { cases: 8 } }",
  });
  const settings = { task: join(home, "pump.yaml"), start: { from: join(home, "flat.ts") } };
  const { summary, folder } = await search([edit("=> 0", "=> Math.abs(x)")], settings);
  assert.ok(summary.best.score > summary.start.score);
  const { kind, tables } = await apply(folder, { flow: [1, -2] });
  assert.equal([kind, [...tables[0].columns.score]], ["anomaly", [1, 2]]);
});

test.run();
