import { test } from "uvu";
import * as assert from "uvu/assert";
import { allQuoted } from "../../lib/audit/report.ts";
import { fileFigures } from "../../lib/audit/table-figures.ts";
import { findFaults } from "../../lib/audit/tables.ts";
import { kindNamed } from "../../lib/kinds/registry.ts";
import { loadTasks } from "../../lib/task/task.ts";
import { fileWith, refuses } from "../support.ts";

const { tasks } = loadTasks();
const brief = ({ findings }) =>
  findings.map(({ rule, method, places }) => `${rule} ${method} ${places.map(({ on }) => on)}`);
const found = async (text, options = {}) =>
  brief(findFaults(await fileFigures(fileWith("t.csv", text), tasks, options)));

test("finds Taobao's three impossible figures and Amazon's repeated cell among the quoted ones", async () => {
  assert.equal(brief(findFaults(await allQuoted([kindNamed("events")], false))), [
    "impossible Dual-TPP taobao",
    "impossible NHP taobao",
    "impossible IFTPP taobao",
    "repeated A-NHP amazon,amazon",
  ]);
});

test("the bound follows from the horizon and the marks, whatever the names", async () => {
  // The bounds are 2.236 on taxi at 5, 4.472 at 10, and 4.082 on retweet at 5. With unknown marks it is the horizon.
  const table =
    "method,dataset,horizon,rmse-e\nA,Taxi,5,2.300\nB,taxi,10,2.301\nC,retweet,5,2.302\nD,new,5,5.1\nE,new,5,4.9\n";
  assert.equal(await found(table), ["impossible A Taxi", "impossible D new"]);
  const task = tasks.find(({ id }) => id === "events-5");
  assert.equal(await found("method,dataset,otd\nA,taxi,17.3\nB,taxi,17.2\n", { task }), ["impossible A taxi"]);
});

test("rounding may carry a figure past its bound, by half of the last digit printed", async () => {
  const table = "method,dataset,horizon,rmse-e\nA,taobao,5,1.715\nB,taobao,5,1.716\nC,taobao,5,2.000\n";
  assert.equal(await found(table), ["impossible B taobao", "impossible C taobao"]);
});

test("reads tables per case and in percent, and asks where the scale or the kind is open", async () => {
  assert.equal(await found("file,A,B\na.csv,0.5,-0.2\nb.csv,0.5,0.4\n", { metric: "vus-pr" }), ["impossible B a.csv"]);
  const percent = "method,VUS-PR\nA,53.9\nB,28.4\n";
  await refuses(() => found(percent), /percent/);
  assert.equal(await found(`${percent}C,100.2\n`, { scale: "percent" }), ["impossible C "]);
  await refuses(() => found("method,rmse\nA,1\n"), /events and to imputation; choose with --kind/);
  await refuses(() => found("method,speed\nA,1\n"), /names no metric/);
});

test("a repetition needs enough digits, in one cell or in a row", async () => {
  const rows = [
    ...["a", "b"].map((setting) => `Cell,x,${setting},12.345 ± 1.234,${setting === "a" ? 1 : 2},`),
    ...["a", "b"].map((setting) => `Row,x,${setting},0.412,0.577,0.551`),
    ...["a", "b"].map((setting) => `Chance,x,${setting},0.412 ± 0.001,${setting === "a" ? 1 : 2},`),
    ...["x", "y"].map((dataset) => `Across,${dataset},a,0.412,0.577,0.551`),
  ];
  assert.equal((await found(`method,dataset,setting,MAE,MSE,MRE\n${rows.join("\n")}\n`)).sort(), [
    "repeated Across x,y",
    "repeated Cell x,x",
    "repeated Row x,x",
  ]);
});

test.run();
