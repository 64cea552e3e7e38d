import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { digestArrays } from "../../../lib/data/digest.ts";
import { createFinder } from "../../../lib/data/find/finder.ts";
import { listCases, load } from "../../../lib/kinds/anomaly/datasets.ts";
import { anomaly } from "../../../lib/kinds/anomaly/index.ts";
import { datasetSchema } from "../../../lib/kinds/anomaly/spec.ts";
import { folderWith, refuses } from "../../support.ts";

const list = (dataset, files) =>
  listCases(datasetSchema.parse({ path: "set", ...dataset }), createFinder(folderWith(files)));

async function first(dataset, files) {
  const { data, notes } = await load((await list(dataset, files))[0]);
  const { values, labels, train } = data;
  const shown = `${values.data} as ${values.shape}; ${labels.data.join("")}; ${train.data}`;
  return { shown, notes, digest: digestArrays(data) };
}

const TABLE = { format: "table", label: "label", train: 1 };
const own = (text, more) => first({ ...TABLE, ...more }, { "set/a.csv": text });
const pandas = (name) => readFileSync(new URL(`../../data/pandas/${name}`, import.meta.url));

test("one series has one digest in every container and format", async () => {
  const csv = pandas("series.csv");
  const forms = [
    { "set/a.csv": csv, "set/README.md": "" },
    { "set/a.csv.gz": gzipSync(csv) },
    { "set.zip": zipSync({ "set/a.csv": csv }) },
    { "set/a.parquet": pandas("zstd-indexed.parquet") },
    { "set/a.parquet": pandas("gzip-numbered.parquet") },
    { "set/a.feather": pandas("lz4.feather") },
  ];
  const loaded = await Promise.all(forms.map((files) => first({ ...TABLE, path: "set.zip", ignore: [] }, files)));
  assert.match(loaded[0].shown, /^-1,0,-0.75,3,.* as 40,2; 0{30}1110{7}; 1$/);
  assert.is(new Set(loaded.map(({ digest }) => digest)).size, 1);
});

test("cases are named by their files, and by their folders where those clash", async () => {
  const names = ["x/0.csv", "y/0.csv", "z/y/0.csv", "b.csv"];
  const under = (top) => Object.fromEntries(names.map((name) => [top + name, Buffer.from("")]));
  for (const files of [under("set/"), { "set.zip": zipSync(under("set/")) }, { "set.zip": zipSync(under("")) }]) {
    const cases = await list({ ...TABLE, path: "set.zip" }, files);
    assert.equal(
      cases.map(({ id, family }) => `${family} ${id}`),
      ["set b", "x x/0", "y y/0", "y z/y/0"],
    );
  }
});

test("a program sees one of several columns only when the task says so", async () => {
  const text = "time,flow,changepoint,kind,label\n9,5,0,0,0\n10,6,1,3,1\n11,7,0,4,1\n12,8,0,0,0\n";
  assert.is((await own("Time Stamp,flow,label\nx,5,0\ny,6,1\n", { order: "rows" })).shown, "5,6 as 2,1; 01; 1");
  await refuses(() => own(text), /say which of flow, changepoint, kind programs may see/);
  assert.is((await own(text, { values: ["flow"] })).shown, "5,6,7,8 as 4,1; 0110; 1");
  assert.is((await own(text, { ignore: ["changepoint", "kind"] })).shown, "5,6,7,8 as 4,1; 0110; 1");
  await refuses(() => own(text, { ignore: ["changepoint"] }), /"kind" gives the labels away/);
  await refuses(() => own(text, { ignore: ["changepoints"] }), /did you mean "changepoint"/);
  await refuses(() => own(text, { values: ["flow", "Label"] }), /holds the labels/);
});

test("no row is dropped without a word", async () => {
  const text = "value,label\n1,0\n,0\n,\n3,1\n";
  await refuses(() => own(text), /a\.csv:3 {2}"value" has no value/);
  const { shown, notes } = await own(text, { missing: "drop" });
  assert.is(shown, "1,3 as 2,1; 01; 1");
  assert.match(notes.join(), /empty rows .* skipped: 1,rows with a missing value were dropped: 1 of 3/);
});

test("refuses bad labels, infinities and a training part that does not fit", async () => {
  await refuses(() => own("value,label\n1,0\n,0\n2,-1\n", { missing: "drop" }), /a\.csv:4 {2}the label is -1/);
  await refuses(() => own("value,label\n1,0\ninf,0\n"), /a\.csv:3 {2}"value" is infinite/);
  await refuses(() => own("value,label\n1,0\n2,0\n", { train: 2 }), /does not fit a series of 2/);
  await refuses(() => own("value,label\n"), /no rows under the header/);
  assert.match((await own(`value,label\n${"1,0\n".repeat(100)}`, { train: 0.29 })).shown, /; 29$/);
});

test("gaps are filled from before or passed on, and a dropped anomaly is named", async () => {
  const text = "value,label\n,0\n1,0\n,1\n3,0\n";
  assert.is((await own(text, { missing: "fill" })).shown, "1,1,1,3 as 4,1; 0010; 1");
  assert.is((await own(text, { missing: "keep" })).shown, "NaN,1,NaN,3 as 4,1; 0010; 1");
  assert.match((await own(text, { missing: "drop" })).notes[0], "2 of 4, and 1 of those are labelled anomalous");
  await refuses(() => own("value,label\n1,0\n2,\n", { missing: "fill" }), /a\.csv:3 {2}the label is missing/);
});

test("a key says which label is anomalous", async () => {
  await refuses(() => own("value,label\n1,Normal\n2,Attack\n"), /a\.csv:2 .*"anomalous"/);
  assert.match((await own("value,label\n1,Normal\n2,Attack\n", { anomalous: "attack" })).shown, "; 01;");
  assert.match((await own("value,label\n1,1.0\n2,-1.0\n", { anomalous: -1 })).shown, "; 01;");
  await refuses(
    () => own("value,label\n1,Normal\n2,A ttack\n", { anomalous: "Attack" }),
    /a\.csv:3 .*"A ttack" is neither/,
  );
  await refuses(() => own("value,label\n1,Normal\n2,Normal\n3,Attack\n", { anomalous: "Atack" }), /a\.csv:4 .*neither/);
});

test("rows are put in time order before a date, or a count, parts them", async () => {
  const text = "time,value,label\n2024-01-03,3,1\n2024-01-01,1,0\n2024-01-02,2,0\n";
  assert.is((await own(text, { train: "2024-01-03" })).shown, "1,2,3 as 3,1; 001; 2");
  await refuses(() => own(text, { train: "2023-01-01" }), /leaves no row for training/);
  // Which of day and month comes first does not matter to the order.
  assert.is((await own("date,value,label\n01/02/2024,1,0\n01/03/2024,2,1\n")).shown, "1,2 as 2,1; 01; 1");
});

test("the training part and the labels may be files of their own", async () => {
  const pair = { "set/a.train.csv": "y,x\n2,1\n", "set/a.test.csv": "x,y,label\n3,4,0\n5,6,1\n" };
  const dataset = { ...TABLE, values: ["x", "y"], train: { path: "set" } };
  assert.is((await list(dataset, pair)).length, 1);
  assert.is((await first(dataset, pair)).shown, "1,2,3,4,5,6 as 3,2; 001; 1");
  const smd = {
    "set/m-1.txt": "3,4\n5,6\n",
    "train/m-1.txt": "1,2\n",
    "train/m-2.txt": "9,9\n",
    "labels/m-1.txt": "0\n1\n",
  };
  const apart = { ...TABLE, header: false, values: [1, 2], train: { path: "train" }, label: { path: "labels" } };
  assert.is((await first(apart, smd)).shown, "1,2,3,4,5,6 as 3,2; 001; 1");
  await refuses(() => first(apart, { ...smd, "labels/m-1.txt": "0\n" }), /1 labels for the 2 rows/);
});

test("without labels a series gives validation cases, gaps and all, but no test", async () => {
  const text = `time,x\n${Array.from({ length: 300 }, (_, at) => `${at},${at % 7 === 3 ? "" : Math.sin(at)}\n`).join("")}`;
  const cases = await list({ format: "table", missing: "keep" }, { "set/a.csv": text });
  const { data } = await load(cases[0]);
  const protocol = { convention: "time-rcd" };
  await refuses(() => anomaly.predict(data, protocol, undefined), /no labels/);
  for (const { trial } of anomaly.validation.cases(cases, { cases: 12, steps: 1000 }, 1, protocol)) {
    const derived = anomaly.validation.derive(data, trial, protocol);
    assert.ok(derived.labels.data.includes(1));
    // The series may be repeated to make a longer case, and no gap hides an anomaly.
    const gaps = derived.labels.data.map((label, step) => +(!label && Number.isNaN(data.values.data[step % 300])));
    assert.equal(Uint8Array.from(derived.values.data, Number.isNaN), gaps);
    assert.ok(
      anomaly.score(derived, anomaly.trivial(derived, protocol).random, protocol, ["vus-pr"]).metrics["vus-pr"] > 0,
    );
  }
});

test("without a training part a program learns from the series that it scores", async () => {
  const { data } = await load((await list({ ...TABLE, train: 0 }, { "set/a.csv": "value,label\n1,0\n2,1\n" }))[0]);
  await anomaly.predict(data, { convention: "time-rcd" }, async (train, test) => {
    assert.equal(
      [[...train.data], [...test.data]],
      [
        [1, 2],
        [1, 2],
      ],
    );
    return [test];
  });
});

test("labels come from windows of times or of steps, ends included", async () => {
  const dated = `timestamp,value\n${[1, 2, 3, 4].map((hour) => `2024-03-01 0${hour}:00:00,${hour}\n`).join("")}`;
  const windowed = (text, windows) =>
    first(
      { format: "table", windows: { path: "w.json" }, train: 1 },
      { "set/real/a.csv": text, "w.json": JSON.stringify(windows) },
    );
  const night = ["2024-03-01 02:00:00.000000", "2024-03-01T03:00"];
  assert.is((await windowed(dated, { "real/a.csv": [night], "fake/a.csv": [] })).shown, "1,2,3,4 as 4,1; 0110; 1");
  assert.is((await windowed("value\n1\n2\n3\n", { a: [[2, 2]] })).shown, "1,2,3 as 3,1; 001; 1");
  await refuses(() => windowed(dated, { "b.csv": [] }), /w\.json: no windows for real\/a\.csv/);
  await refuses(() => windowed(dated, { a: [night.toReversed()] }), /window 1 .* no row lies in it/);
  await refuses(() => windowed(dated, { a: [[1, 2]] }), /times are dates, unlike these/);
  await refuses(() => windowed(dated, { a: night }), /expected JSON like .* see a, item 0/);
});

test("TSB-AD's layout takes the family and training part from names, and keeps listed series that are absent", async () => {
  const [here, gone] = ["001_NAB_id_1_Web_tr_2_1st_3", "002_MSL_id_1_Sensor_tr_5_1st_9"];
  const files = {
    [`set/${here}.csv`]: "Label,Data\n0,1\n0,\n0,2\n1,3\n",
    "l.csv": `file_name\n${here}.csv\n${gone}.csv\n`,
  };
  const dataset = { format: "tsb-ad", only: { path: "l.csv" } };
  assert.is((await list(dataset, files)).map(({ family, absent }) => [family, absent]).join(), "NAB,false,MSL,true");
  assert.is((await first(dataset, files)).shown, "1,2,3 as 3,1; 001; 2");
  await refuses(() => list({ ...dataset, families: ["NAP"] }, files), /did you mean "NAB"/);
  await refuses(() => list(dataset, { ...files, [`set/old/${here}.csv`]: "" }), /are the same series/);
  await refuses(() => list({ format: "tsb-ad" }, { "set/a.csv": "" }), /take "format: table"/);
});

test("TAB's layout turns a long table into channels", async () => {
  const rows = "date,data,cols\n1,5,b\n2,6,b\n1,0,label\n2,1,label\n1,7,a\n";
  const meta = "file_name,dataset_name,train_lens,if_univariate\nm.csv,,1,FALSE\nu.csv,NAB,4,TRUE\n";
  const files = { "set/DETECT_META.csv": meta, "set/data/m.csv": `${rows}2,8,a\n` };
  assert.is((await first({ format: "tab" }, files)).shown, "5,7,6,8 as 2,2; 01; 1");
  const univariate = await list({ format: "tab", variates: "univariate" }, files);
  assert.is(univariate.map(({ id, family, absent }) => [id, family, absent]).join(), "u,NAB,true");
  await refuses(() => first({ format: "tab" }, { ...files, "set/data/m.csv": rows }), /m\.csv:6 {2}"a" has 1 rows/);
});

test("TAB's cases come from the data's own list, and from a copy only where the data is absent", async () => {
  const meta = (row) => `file_name,dataset_name,train_lens,if_univariate\n${row},4,TRUE\n`;
  const copy = { "copy.csv": meta("8.test.csv@1.csv,SVDB") };
  const dataset = { format: "tab", list: { path: "copy.csv" } };
  const listed = async (files) => (await list(dataset, files)).map(({ id, family, absent }) => [id, family, absent]);
  assert.equal(await listed(copy), [["8.test.csv@1", "SVDB", true]]);
  const own = { "set/DETECT_META.csv": meta("u.csv,NAB"), "set/data/u.csv": "" };
  assert.equal(await listed({ ...copy, ...own }), [["u", "NAB", false]]);
  await refuses(() => listed({ ...copy, "set/data/u.csv": "" }), /no DETECT_META\.csv in it/);
});

test.run();
