// Files as people save them, each with its right value or the key that settles it.
import { readFileSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { createFinder } from "../../lib/data/find/finder.ts";
import { needTables } from "../../lib/data/find/tables.ts";
import { timeOrder } from "../../lib/data/order.ts";
import { readRoles, TIME_NAMES } from "../../lib/data/roles.ts";
import { heldTable, openTable } from "../../lib/data/table.ts";
import { tableBytes } from "../../lib/data/write-table.ts";
import { fileWith, folderWith, near, refuses } from "../support.ts";

const pandas = (name) => readFileSync(new URL(`pandas/${name}`, import.meta.url));
const read = async (content, keys = {}, name = "a.csv", request = {}) =>
  readRoles(await openTable(fileWith(name, content), keys), {
    time: TIME_NAMES,
    optional: ["time"],
    values: {},
    ...request,
  });
const values = async (...given) => (await read(...given)).values.flatMap(({ cells }) => [...cells]);
const gaps = ({ time: { values } }) => [...values].slice(1).map((time, at) => time - values[at]);

test("a mark that may group thousands is settled by other cells or by the key, and otherwise refused", async () => {
  for (const text of [
    "x;y\n132;1\n1.683;2\n",
    "x;y\n1.132;0\n1.683;0\n",
    "x\ty\n132\t1\n1.683\t2\n",
    "x\n132\n1.683\n",
    "x,y\n998,1\n1.010,2\n",
  ])
    await refuses(
      () => values(text),
      /a\.csv:\d {2}the point in "1\.\d+" could mark decimals or thousands.*decimal: comma/,
    );
  await refuses(() => values("x;y\n0,5;132\n1,5;1.683\n"), /the point in "1.683"/);
  await refuses(() => values('x,y\n"1,683",0.5\n132,1\n'), /the comma in "1,683"/);
  assert.equal(await values("x;y\n132;0,5\n1.683;1.000,25\n", { decimal: "comma" }), [132, 1683, 0.5, 1000.25]);
  assert.equal(await values('x\n"1,683"\n1.683\n', { decimal: "point" }), [1683, 1.683]);
  assert.equal(await values("x;y\n132;0.5\n1.683;1\n"), [132, 1.683, 0.5, 1]);
  assert.equal(await values("x,y\n21.340,0\n21.683,1\n"), [21.34, 21.683, 0, 1]);
  assert.equal(await values("x;y\n1.234.567;1 234,5\n"), [1_234_567, 1234.5]);
  await refuses(() => values("x;y\n1.5;0\n", { decimal: "comma" }), /"1.5" in column "x" is not a number/);
});

test("no byte is replaced", async () => {
  const text = Buffer.from("x,\x80 ferm\xe9\n1,2\n", "latin1");
  await refuses(() => read(text), /a\.csv:1 {2}this is not UTF-8.*encoding: windows-1252/);
  assert.is((await read(text, { encoding: "windows-1252" })).values[1].name, "€ fermé");
  await refuses(() => read(text, { encoding: "utf-8" }), /cannot be read in the encoding utf-8/);
  await refuses(() => read(Buffer.from("x,y\n1,2\n", "utf16le")), /not UTF-8/);
  assert.equal(await values(Buffer.from("\ufeffx,y\n1,2\n", "utf16le").swap16()), [1, 2]);
  await refuses(() => read(Buffer.from('{"x":1}\n{"\xe9":1}\n', "latin1"), {}, "a.jsonl"), /a\.jsonl:2 .*not UTF-8/);
});

test("the header is found above any kind of date, or is where the key says", async () => {
  for (const time of ["01/13/2024 12:02 PM", "13 Jan 2024", '"January 13, 2024"', "Sat 13 Jan 2024 12:02"]) {
    const { rows, texts } = await read(`who,time\nann,${time}\nbob,${time}\n`, {}, "a.csv", {
      values: undefined,
      texts: { who: ["who"] },
    });
    assert.equal([rows, texts.who], [2, ["ann", "bob"]], time);
  }
  assert.equal(await values("rate,100\ngain,2\nx,y\n1,2\n", { header: 3 }), [1, 2]);
  assert.equal(await values("1.5,2\n3,4\n", { header: false }), [1.5, 3, 2, 4]);
  await refuses(
    () => values("name,x\na,1\nTotal,1\n", {}, "a.csv", { values: { only: ["x"] } }),
    /a\.csv:3 .*row of totals/,
  );
});

test("a date beside a clock time is one time", async () => {
  const rows = "\n2024-01-14,23:00,1\n2024-01-16,01:00,2\n";
  for (const header of ["date,time,x", "Date,Timestamp,x"]) assert.equal(gaps(await read(header + rows)), [26 * 3600]);
  assert.equal(gaps(await read(`day,at,x${rows}`, {}, "a.csv", { own: { time: ["day", "at"] } })), [26 * 3600]);
  assert.equal(gaps(await read(`date,at,x${rows}`, {}, "a.csv", { own: { time: "at" } })), [26 * 3600]);
  assert.equal(
    gaps(
      await read("date,time,x\n14.01.2024,23.30,1\n15.01.2024,00.30,2\n", {}, "a.csv", {
        own: { time: ["date", "time"] },
      }),
    ),
    [3600],
  );
  await refuses(() => read("date,time,x\n2024-01-14,1,1\n2024-01-16,2,2\n"), /"time" holds numbers/);
  assert.equal(gaps(await read(",x\n2024-01-14,1\n2024-01-15,2\n")), [86_400]);
});

test("dates keep their nanoseconds, and take a format", async () => {
  near(gaps(await read("time,x\n2024-01-14 09:00:00.000000001,1\n2024-01-14 09:00:00.000000031,1\n")), [3e-8], 1e-11);
  assert.equal(gaps(await read("time,x\n1705222800000000001,1\n1705222800000000031,1\n")), [30]);
  const short = "time,x\n24-01-11,1\n24-01-12,1\n";
  await refuses(() => read(short), /or its year/);
  assert.equal(gaps(await read(short, { dates: "%y-%m-%d" })), [86_400]);
  assert.equal(gaps(await read("time,x\n2024011123,1\n2024011201,1\n", { dates: "%Y%m%d%H" })), [7200]);
  await refuses(() => read("time,x\n2024-01-14 09:00+01:00,1\n2024-01-14 10:00,1\n"), /a\.csv:3 .*names no zone/);
});

for (const name of ["types-times.parquet", "types-times.feather"]) {
  test(`${name} keeps its fine times and durations, also when it is written again`, async () => {
    const { copies } = await read(pandas(name), {}, name, {
      own: { time: "micro" },
      values: { only: ["x"] },
      copy: "all",
    });
    for (const content of [pandas(name), await tableBytes(name, [...copies.values()], {})]) {
      const of = (time) => read(content, {}, name, { own: { time }, values: { only: ["x"] } });
      near(gaps(await of("micro")), [452e-6], 3e-7);
      near(gaps(await of("nano")), [3e-8], 1e-11);
      assert.equal(gaps(await of("lapse")), [1.5]);
      assert.equal(gaps(await of(["day", "clock"])), [86_400 + 60]);
    }
  });
}

test("a workbook, JSON and columns in memory read as the CSV does", async () => {
  const csv = await read(pandas("series.csv"));
  const columns = {
    timestamp: Array.from({ length: 40 }, (_, row) => csv.timeAt(row)),
    ...Object.fromEntries(csv.values.map(({ name, cells }) => [name, [...cells]])),
  };
  const records = columns.timestamp.map((_, row) =>
    Object.fromEntries(Object.keys(columns).map((name) => [name, columns[name][row]])),
  );
  const lines = records.map((record) => `${JSON.stringify(record)}\n`).join("");
  for (const other of [
    await read(pandas("types-sheets.xlsx"), { sheet: "series" }, "a.xlsx"),
    await read(lines, {}, "a.jsonl"),
    await read(lines, {}, "a.json"),
    await read(JSON.stringify(records), {}, "a.json"),
    await readRoles(heldTable("held", Object.entries(columns)), { time: TIME_NAMES, values: {} }),
  ])
    assert.equal(
      [other.time.values, other.values.map(({ cells }) => cells)],
      [csv.time.values, csv.values.map(({ cells }) => cells)],
    );
  await refuses(() => read(pandas("types-sheets.xlsx"), {}, "a.xlsx"), /the sheets series, other; .*sheet: series/);
});

test("rows are sorted only where their times leave no doubt", async () => {
  const order = (times, dates, keys = {}) =>
    timeOrder({ values: Float64Array.from(times), dates, origin: 0 }, (row) => `row ${row}`, {
      repeats: true,
      ...keys,
    });
  assert.equal([...order([2, 3, 1], true).rows], [2, 0, 1]);
  assert.equal([...order([3, 2, 1], false).rows], [2, 1, 0]);
  assert.equal([...order([2, 3, 1], false, { order: "sort" }).rows], [2, 0, 1]);
  assert.is(order([2, 3, 1], true, { order: "rows" }).rows, undefined);
  await refuses(() => order([2, 3, 1], false), /row 2 {2}the time is earlier.*order: sort/);
  await refuses(() => order([1, 2, 1, 2], true), /row 2 {2}the time repeats that at row 0/);
  await refuses(() => order([1, 1, 2], true, { order: "sort", repeats: false }), /repeats/);
  const autumn = Array.from({ length: 1000 }, (_, row) => 600 * (row < 500 ? row : row - 6));
  assert.equal(order(autumn, true), { notes: ["rows that repeat an earlier time were kept where they stand: 6"] });
});

test("no file of a folder is left out without a word", async () => {
  const notices = [];
  const names = ["a.csv", "b.xlsx", "c.txt", "d.jsonl", "README.txt", "~$b.xlsx", "plot.png", "old.xls"];
  const finder = createFinder(folderWith(Object.fromEntries(names.map((name) => [`d/${name}`, ""]))), {
    onNotice: (notice) => notices.push(notice),
  });
  await refuses(() => needTables({ path: "d" }, finder), /old\.xls: not read .*skip: \[old\.xls\]/);
  assert.equal(
    (await needTables({ path: "d", skip: [".xls"] }, finder)).map(({ name }) => name),
    names.slice(0, 4),
  );
  assert.equal(notices, ["d: files that are not tables were left out: plot.png"]);
});

test.run();
