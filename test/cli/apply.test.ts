import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import * as assert from "uvu/assert";
import { apply } from "../../lib/api/apply.ts";
import { fileAt } from "../../lib/data/find/files.ts";
import { openTable } from "../../lib/data/table.ts";
import { topStretches } from "../../lib/kinds/anomaly/stretches.ts";
import { folderWith, near, podium, refuses, testWith } from "../support.ts";

const test = testWith("sandbox");

const home = folderWith({
  "distance.ts":
    "export const detect = (train, test) => test.map(([x]) => Math.abs(x - train[0][0]) + train.length / 100);",
  "broken.ts": "export const detect = () => [1];",
  "step.ts": `export const predictNextEvents = (times, marks, lengths, _t, _m, _l, count) =>
    [times.map((row, at) => row[lengths[at] - 1] + 1.5), marks.map((row, at) => (row[lengths[at] - 1] + 1) % count)];`,
});
const own = (name) => join(home, name);
const text = (...path) => readFileSync(join(...path), "utf8");

async function written(program, name, content, options, out = "out.csv") {
  const folder = folderWith({ [name]: content });
  const { tables } = await apply(program, join(folder, name), { ...options, out: join(folder, out) });
  return { ...tables[0], text: text(folder, out) };
}

test("anomalies get a score for each row, in the file's own order, beside its time", async () => {
  const rows = ["03.01.2024;9,5;1", "01.01.2024;1;0", "02.01.2024;1;0", "14.01.2024;;0", "15.01.2024;1;0"];
  const result = await written(own("distance.ts"), "a.csv", `Date;flow;label\n${rows.join("\n")}`, {
    train: "2024-01-03",
    missing: "drop",
  });
  assert.is(
    result.text,
    "Date;score\n03.01.2024;8,52\n01.01.2024;0,02\n02.01.2024;0,02\n14.01.2024;\n15.01.2024;0,02\n",
  );
  assert.equal(result.findings.stretches, [
    { first: "03.01.2024", last: "03.01.2024", rows: 1, peak: "03.01.2024", score: 8.52 },
  ]);
  assert.match(result.notes.join(), /sorted.*"label" looks like labels.*dropped: 1 of 5/);
});

test("columns in memory come back as columns, and a training file is not scored", async () => {
  const frame = { flow: Float64Array.of(1, 2, 5) };
  const scores = async (options) => (await apply(own("distance.ts"), frame, options)).tables[0].columns.score;
  near(await scores(), [0.03, 1.03, 4.03]);
  near(await scores({ train: join(folderWith({ "normal.csv": "flow\n2\n2\n" }), "normal.csv") }), [1.02, 0.02, 3.02]);
  await refuses(() => scores({ horizon: 3 }), /--horizon has no meaning for the kind anomaly/);
  await refuses(() => apply("champion", frame), /--kind: anomaly, events, jump, imputation/);
  await refuses(() => apply("z-score", { a: [1, 2], b: [1] }), /column "b" has 1 of its 2 rows/);
});

test("stretches are apart, highest first", () => {
  const scores = new Float64Array(100).fill(1).fill(5, 20, 25).fill(4, 28, 30).fill(2, 30, 33).fill(9, 70, 72);
  assert.equal(topStretches(scores, 5), [
    { from: 70, to: 72, peak: 70 },
    { from: 20, to: 30, peak: 20 },
  ]);
});

test("imputation fills the gaps to the last row, and changes no other cell", async () => {
  const table = (a, b) =>
    `,time,x,note,on,empty\n0,0,1.50,"a, b",yes,\n1,1,${a}, c ,,\n2,2,+2.5e0,,no,\n3,3,007,NA,no,\n4,4,${b},"""",no,\n`;
  const options = { kind: "imputation", window: 3, standardise: false };
  assert.is((await written("linear", "a.csv", table("", "NaN"), options)).text, table("2", "7"));
  assert.is((await written("linear", "a.csv", 'x\n1\n""\n3\n""\n', options)).text, "x\n1\n2\n3\n3\n");
  const saved = (a, b) => `\ufeffPump 3\r\n\r\n"time";"x";"é"\r\n0;${a};"a\r\nb"\r\n\r\n"1";"1,5";c\r\n;;\r\n2;${b};d`;
  assert.is((await written("linear", "a.csv", saved("", "NA"), options)).text, saved("1,5", "1,5"));
  assert.is((await written("linear", "a.csv", 'x,y\n"1",a\n,b\n', options, "out.tsv")).text, "x\ty\n1\ta\n1\tb\n");
  await refuses(() => written("linear", "a.csv", table("oops", ""), options), /a\.csv:3 {2}"oops" in column "x"/);
  const { tables } = await apply("linear", { x: [1000, null, 3000], who: ["a", null, "c"] });
  near(tables[0].columns, { x: [1000, 2000, 3000], who: ["a", null, "c"] });
});

for (const ending of ["parquet", "arrow"]) {
  test(`a filled table keeps its types in a .${ending} file`, async () => {
    const out = join(folderWith(), `out.${ending}`);
    await apply(
      "linear",
      { id: BigInt64Array.of(2n ** 60n + 1n, 2n, 3n), x: [1, null, 3], on: [true, null, false], who: ["é", null, ""] },
      { out },
    );
    const { copies } = await (await openTable(fileAt(out))).read({ copies: [0, 1, 2, 3] });
    near(copies, [
      { type: "integer", cells: [2n ** 60n + 1n, 2n, 3n] },
      { type: "number", cells: [1, 2, 3] },
      { type: "boolean", cells: [true, null, false] },
      { type: undefined, cells: ["é", null, ""] },
    ]);
  });
}

test("events go on from each sequence's end, with its own marks and dates", async () => {
  const log = "user,date,time,event\n007,2024-01-31,22:00,view\nb,2024-01-01,00:00,view\n007,2024-01-31,23:00,buy\n";
  const { text } = await written(own("step.ts"), "a.csv", log, {
    horizon: 2,
    unit: "hours",
    columns: { sequence: "user" },
  });
  assert.equal(text.split("\n"), [
    "user,step,time,event",
    "007,1,2024-02-01 00:30:00,view",
    "007,2,2024-02-01 02:00:00,buy",
    "b,1,2024-01-01 01:30:00,buy",
    "b,2,2024-01-01 03:00:00,view",
    "",
  ]);
  const { tables } = await apply(own("step.ts"), { t: [100, 103, 104], mark: [7, 30, 7] }, { horizon: 1, limit: 2 });
  near(tables[0].columns, { t: [105.5], mark: [30] });
  await refuses(() => apply("last-mark", { t: [1, 2], mark: ["buy", "Buy"] }), /are read as two marks/);
});

test("EasyTPP's sequences are continued, and times from text are typed in Parquet", async () => {
  const lines = '{"time_since_start":[0,2],"type_event":[0,1]}\n{"time_since_start":[0],"type_event":[0]}\n';
  const { text } = await written(own("step.ts"), "a.json", lines, { horizon: 1 });
  assert.is(text, "sequence,step,time_since_start,type_event\n0,1,3.5,0\n1,1,1.5,1\n");
  const { out } = await written("z-score", "a.csv", "time,x\n13.01.1970,1\n14.01.1970,2\n", {}, "a.parquet");
  const { copies } = await (await openTable(fileAt(out))).read({ copies: [0] });
  near(copies[0], { type: "timestamp", cells: ["1970-01-13 00:00:00", "1970-01-14 00:00:00"] });
});

test("a jump process has its rates from all the paths, under its states' names", async () => {
  const paths = "path,time,state\na,0,shut\na,2,open\nb,0,open\nb,4,shut\n";
  const program = join(
    folderWith({ "count.ts": "export const estimateMjpParameters = (grid) => [[[0, grid.length], [3, 0]], [1, 0]];" }),
    "count.ts",
  );
  const { text, details, names } = await written(program, "a.csv", paths, {});
  assert.is(text, "from,open,shut\nopen,-2,2\nshut,3,-3\n");
  near(
    [names, details.stationary],
    [
      ["open", "shut"],
      [0.6, 0.4],
    ],
  );
});

test("a folder's tables each get a result or a reason, and a report that keeps their text as text", async () => {
  const cwd = folderWith({
    "in/a.csv": 'a"><script>\n1\n1\n9\n',
    "in/deep/b.tsv": "x\ty\n1\t1\n2\t5\n",
    "in/c.csv": "x\n1\noops\n",
  });
  const { code, stdout } = await podium(["apply", "anomaly-demo/z-score", "in", "--out", "out", "--report"], { cwd });
  assert.is(code, 1);
  assert.match(stdout, /in\/c\.csv:3 {2}"oops"/);
  assert.equal(readdirSync(join(cwd, "out"), { recursive: true }).sort(), ["a.csv", "deep", "deep/b.tsv"]);
  assert.is(text(cwd, "out/a.csv"), "score\n0\n0\n2\n");
  const { document } = parseHTML(text(cwd, "apply-report.html"));
  assert.match(document.querySelectorAll("figure")[1].textContent, 'a"><script>');
  assert.equal([document.querySelector("script"), Boolean(document.querySelector("svg"))], [null, true]);
});

test("nothing is written over an input, or after a failure", async () => {
  const folder = folderWith({ "in/a.csv": "x\n1\n2\n" });
  const [input, link] = [join(folder, "in/a.csv"), join(folder, "link.csv")];
  symlinkSync(input, link);
  for (const out of [input, link, join(folder, "in")])
    await refuses(() => apply("z-score", input, { out }), /never written over/);
  await refuses(() => apply("z-score", input, { report: input }), /never written over/);
  await refuses(() => apply("z-score", join(folder, "in"), { out: join(folder, "in/out") }), /would be taken for data/);
  await refuses(
    () => apply(own("broken.ts"), input, { out: join(folder, "b.csv") }),
    /broken\.ts returned 1 scores for .*a\.csv/,
  );
  assert.equal([text(input), existsSync(join(folder, "b.csv"))], ["x\n1\n2\n", false]);
});

test.run();
