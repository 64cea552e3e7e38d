import { test } from "uvu";
import * as assert from "uvu/assert";
import { imputation } from "../../../lib/kinds/imputation/index.ts";
import { fileWith, near, refuses } from "../../support.ts";
import { casesOf, loadFirst } from "./cases.ts";

const load = (text, keys = {}, protocol = undefined) =>
  loadFirst({ format: "table", path: "a.csv", ...keys }, { "a.csv": text }, protocol);
const scoreFile = (text, options = {}) => imputation.scoreFile(fileWith("s.csv", text), { columns: {}, ...options });

test("the training rows give the units, and the rest is cut into windows", async () => {
  const text = "time,x\n0,1\n1,5\n2,3\n4,\n5,7\n9,1\n10,0\n";
  const [source] = await casesOf(
    { format: "table", path: "a.csv", train: 2, window: 2 },
    { "a.csv": text },
    { masks: [{ pattern: "point", rate: 0.9 }] },
  );
  const { data, notes } = await imputation.load(source);
  near(
    [data.values.shape, data.values.data, data.times.data],
    [
      [2, 2, 1],
      [0, Number.NaN, 2, -1],
      [2, 4, 5, 9],
    ],
  );
  assert.equal([source.id, notes], ["a", ["the last 1 rows do not fill a window, and are not scored"]]);
});

test("dates become seconds from the window's start, also from two columns", async () => {
  const rows = [
    "31/01/2024;23:00;1",
    "01/02/2024;00:30;2",
    "01/02/2024;01:00;3",
    "01/02/2024;01:01;4",
    "02/02/2024;01:01;4",
    "02/02/2024;01:02;4",
  ];
  const { times, values } = await load(["Date;Time;x", ...rows].join("\n"), { window: 3, standardise: false });
  near(
    [times.data, values.data],
    [
      [0, 5400, 7200, 0, 86_400, 86_460],
      [1, 2, 3, 4, 4, 4],
    ],
  );
});

test("files of one name in two folders are two cases", async () => {
  const cases = await casesOf({ format: "table", path: "d" }, { "d/a/x.csv": "", "d/b/x.csv": "", "d/notes.md": "" });
  assert.equal(
    cases.map(({ id }) => id),
    ["a/x", "b/x"],
  );
});

test("a fault in a table is refused with its place", async () => {
  await refuses(() => load("time,x\n1,1\n3,1\n2,1\n"), /a.csv:4 {2}the time is earlier/);
  await refuses(() => load("time,x\n1,1\n1,1\n"), /a.csv:3 {2}the time repeats/);
  await refuses(() => load("time,x,y\n1,1,1\n2,1\n"), /a.csv:3 {2}this row has 2 cells/);
  await refuses(() => load("time,x\n1,1\n2,inf\n"), /a.csv:3 {2}"x" is infinite/);
  await refuses(() => load("date,x\n01/02/2024,1\n01/03/2024,1\n"), /a.csv:2 .*dates: day-first/);
  await refuses(() => load("time,x,note\n1,1,ok\n"), /a.csv:2 .*list the others under "values"/);
  await refuses(() => load("step,x\n1,1\n"), /a.csv: no time column among step, x/);
  await refuses(() => load("time,x\n1,1\n2,1\n", { values: ["x", "X"] }), /uses the column "x" twice/);
  await refuses(() => load("time,x\n1,1\n2,1\n", { window: 3 }), /no test window of 3 steps/);
  await refuses(() => load("time,x\n1,\n2,1\n3,1\n", { train: 1 }), /"x" has no value in the 1 training rows/);
  await refuses(() => load("time,x\n1,\n2,\n"), /a.csv: the mask is empty/);
  await refuses(
    () => load("time,x\n1,1\n2,1\n", {}, { masks: [{ pattern: "gap", rate: 0.2 }] }),
    /a.csv: the mask is empty/,
  );
});

test("a score file pools its hidden rows, or averages its series", async () => {
  const text = "series,truth,guess,mask\na,1,2,1\nb,2,9,true\na,1,2,1\nb,5,,0\nb,,3,1\n";
  const columns = { prediction: "guess" };
  near(await scoreFile(text, { columns }), { metrics: { mae: 3, mse: 17, mre: 2.25 }, settings: { cells: 3 } });
  near(await scoreFile(text, { columns, convention: "per-series" }), {
    metrics: { mae: 4, rmse: 4 },
    settings: { series: 2 },
  });
  near(await scoreFile("truth,prediction\n1,3\n"), { metrics: { mae: 2 }, settings: { mask: "every row" } });
});

test("a fault in a score file is refused with its place", async () => {
  await refuses(() => scoreFile("truth,prediction,mask\n1,1,0\n"), /s.csv: the mask is empty/);
  await refuses(() => scoreFile("truth,prediction,mask\n1,1,1\n1,,1\n"), /s.csv:3 {2}the prediction is missing/);
  await refuses(() => scoreFile("truth,prediction,mask\n1,1,1\n1,1,\n"), /s.csv:3 {2}the mask is missing/);
  await refuses(() => scoreFile("truth,guess\n1,1\n"), /--column prediction=NAME/);
  await refuses(() => scoreFile("truth,prediction\n1,1\n", { convention: "tab" }), /unknown convention/);
});

test.run();
