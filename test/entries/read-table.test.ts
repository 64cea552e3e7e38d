import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { keysOf } from "../../lib/entries/import/keys.ts";
import { mergeQuoted } from "../../lib/entries/import/quoted.ts";
import { readTable } from "../../lib/entries/import/read-table.ts";
import { loadTask } from "../../lib/task/task.ts";
import { casesOf } from "../ranking/support.ts";
import { fileWith, folderWith, near, refuses } from "../support.ts";

const task = loadTask("anomaly-demo");
const keys = keysOf(casesOf({ a: 2, b: 1 }));
const read = (text, options = {}) => readTable(fileWith("t.csv", text), task, keys, { cite: "Doe", ...options });

/** Each figure as `method subject metric value std`. */
async function figuresOf(text, options) {
  const lines = (await read(text, options)).methods.flatMap(({ name, cases, figures }) => [
    ...cases.flatMap((row) => Object.entries(row.metrics).map(([id, value]) => [name, row.case, id, value])),
    ...figures.map(({ family, metric, value, std }) => [name, family || "*", metric, value, std ?? []].flat()),
  ]);
  return lines.map((line) => line.join(" ")).sort();
}

test("figures per case read alike from every layout", async () => {
  const expected = ["X a0 f1 0.1", "X b0 f1 0.3", "Y a0 f1 0.2", "Y b0 f1 0.4"];
  for (const [text, options] of [
    ["file,X,Y,ts_len\na0.csv,0.1,0.2,900\nb0.csv,0.3,0.4,800\n", { metric: "f1" }],
    ["file,X,Y,Remarks\na0,0.1,0.2,checked\nb0,0.3,0.4,\n", { metric: "f1" }],
    [",X,Y\na0,0.1,0.2\nb0,0.3,0.4\n", { metric: "Standard-F1" }],
    ["case;metric;X;Y\na0;F1;0,1;0,2\nb0;F1;0,3;0,4\n"],
    ["method,case,metric,value\nX,a0,f1,0.1\nY,a0,f1,0.2\nX,b0,f1,0.3\nY,b0,f1,0.4\nX,a0,f1,0.1\n"],
    ["filename,AD_Name,Time,Standard-F1\na0,X,9,0.1\na0,Y,9,0.2\nb0,X,9,0.3\nb0,Y,9,0.4\n"],
    [
      "who,what,x\nX,a0,0.1\nY,a0,0.2\nX,b0,0.3\nY,b0,0.4\n",
      { metric: "f1", roles: { method: "who", case: "what", value: "x" } },
    ],
    ["file,X,Z,Y\na0,0.1,9,0.2\nb0,0.3,9,0.4\nz9,1,1,1\n", { metric: "f1", columns: ["X", "Y"], unknown: "skip" }],
  ])
    assert.equal(await figuresOf(text, options), expected, text);
});

test("figures per family take ±, brackets, percent and gaps", async () => {
  const expected = ["X * f1 0.5", "X a f1 0.25 0.015", "X b f1 0.75"];
  for (const [text, options] of [
    ["Model,a,B,Avg\nX,25 ± 1.5,75,50\nY,–,-,\n", { metric: "f1", scale: "percent" }],
    ["dataset,X\na,25% (1.5%)\nb,75%\nOverall,50 %\n", { metric: "f1" }],
    [
      "split,method,family,metric,value,std\nu,X,a,F1,0.25,0.015\nu,X,b,F1,0.75,\nu,X,mean,F1,0.5,\nm,X,a,F1,0.9,\n",
      { where: { split: "u" } },
    ],
    ["family,F1\na,0.25 +/- 0.015\nb,0.75\nall,0.5\n", { name: "X" }],
  ])
    assert.equal(await figuresOf(text, options), expected, text);
  assert.equal(await figuresOf("method,family,f1\nX,U,0.5\nX,M,0.7\n", { where: { family: "U" } }), ["X * f1 0.5"]);
});

test("an empty cell is a missing figure, not a zero", async () => {
  assert.equal(await figuresOf("case,vus-pr,f1\na0,0.5,\na1,nan,0\n"), ["t a0 vus-pr 0.5", "t a1 f1 0"]);
});

test("a column with impossible values is set aside with the reason, but rounding is not impossible", async () => {
  const { methods, remarks } = await read("case,VUS-PR,F1_T\na0,1.0000000000000002,0.5\na1,0.5,-0.2\nb0,0.5,1.7\n");
  near(
    methods[0].cases.map(({ metrics }) => Object.keys(metrics).length),
    [1, 1, 1],
  );
  assert.equal([methods[0].notes[0].type, methods[0].notes[0].metrics], ["apart", ["f1-t"]]);
  assert.match(remarks[0], /set aside on f1-t. 2 of its 3 F1-T figures lie outside 0 to 1/);
});

test("flags and notes reach only the figures that they name", async () => {
  const notes = [{ type: "second-hand", text: "Copied.", methods: ["Y"] }];
  const { methods } = await read("method,family,leak_flag,f1\nX,a,1,0.5\nX,b,0,0.5\nY,a,0,0.5\n", { notes });
  assert.equal(
    methods.map((method) => method.notes.map(({ type, families }) => [type, families])),
    [[["leak", ["a"]]], [["second-hand", undefined]]],
  );
});

test("what is unknown, conflicting or on the wrong scale is refused with its place", async () => {
  for (const [text, options, pattern] of [
    ["case,f1\na0,0.5\na7,0.5\n", {}, /t\.csv:3 {2}unknown case "a7"/],
    ["method,a,zzzz\nX,0.5,0.5\n", { metric: "f1" }, /unknown family "zzzz"/],
    ["case,f1\na0,0.5\na0,0.6\n", {}, /t\.csv:3 {2}t has 0.6 for f1 on a0, but 0.5 at .*t\.csv:2/],
    ["case,f1\na0,55\na1,0.7\nb0,61\n", {}, /above 1. If they are percent/],
    ["case,f1\na0,0.5\n", { scale: "percent" }, /no figure .* is above 1/],
    ["method,VUS-PR,F1\nX,0.61,55.2\nY,0.5,44\n", { scale: "percent" }, /the column "VUS-PR" looks like fractions/],
    ["method,a,b\nX,61,55\nY,0.5,0.4\n", { scale: "percent", metric: "f1" }, /the method "Y" looks like fractions/],
    ["method,f1\nX,61%\nY,0.9\n", {}, /the column "f1" has percent signs, but 0.9 has none/],
    ["method,f1\nX,0.61 ± 2.1%\n", {}, /t\.csv:2 .*on its deviation alone/],
    ["method,f1\nX,0.61 (2)\n", {}, /t\.csv:2 .*whole number in brackets/],
    ["method,f1,std\nX,0.61,2.1\n", {}, /0.61 with a deviation of 2.1/],
    ["method,case,f1\nX,a0,0.5\nx.,a1,0.5\n", {}, /"X" and "x." look like one/],
    ["case,X\na0,0.5\n", {}, /does not say which metric/],
    ["case,X\na0,0.5\na1,good\n", { metric: "f1" }, /t\.csv:3 {2}"good" in column "X" is not a figure/],
    ["case,X,Y\na0,0.5,0.5\n", { metric: "f1", name: "Z" }, /one name was given/],
    ["case,auc-roc\na0,0.5\n", {}, /metrics that anomaly-demo does not have: auc-roc/],
    ["case,f1\na0,0.5\n", { notes: [{ type: "apart", text: "No.", methods: ["u"] }] }, /unknown method "u"/],
  ])
    await refuses(() => read(text, options), pattern);
});

test("two sources merge where they agree, and are refused where they do not", async () => {
  const method = async (text, cite) => (await read(text, { cite })).methods[0];
  const first = await method("case,f1\na0,0.5\n", "Doe");
  const merged = mergeQuoted(first, await method("case,f1,vus-pr\na0,0.5,0.3\n", "Roe"));
  assert.equal([merged.cases[0].metrics, merged.sources.length], [{ f1: 0.5, "vus-pr": 0.3 }, 2]);
  await refuses(
    async () => mergeQuoted(first, await method("case,f1\na0,0.6\n", "Roe")),
    /0.5 \(Doe\) and 0.6 \(Roe\)/,
  );
});

test("a task with other data or another protocol inherits no quoted figure and no board", () => {
  const folder = folderWith({
    "same.yaml": "extends: tsb-ad-u\ntitle: Same\n",
    "other.yaml": "extends: tsb-ad-u\nprotocol: { window: 5 }\n",
  });
  const [same, other] = ["same", "other"].map((id) => loadTask(join(folder, `${id}.yaml`)));
  assert.ok(same.baselines.some(({ scores }) => scores) && same.boards.length > 0);
  assert.ok(other.baselines.length > 0 && other.baselines.every(({ program }) => program) && other.boards.length === 0);
});

test.run();
