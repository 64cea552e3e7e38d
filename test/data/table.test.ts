import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { NumberReader } from "../../lib/data/cells.ts";
import { checkCells } from "../../lib/data/limits.ts";
import { dataColumns, needColumn, openTable } from "../../lib/data/table.ts";
import { fileWith, refuses } from "../support.ts";

async function read(content, name = "a.csv") {
  const table = await openTable(fileWith(name, content));
  const columns = await table.read({ numbers: [needColumn(table, "value"), needColumn(table, "label")] });
  return { ...columns, table, values: columns.numbers.map((column) => [...column]) };
}

const SAVED = {
  plain: "value,label\n1.5,0\n-2.25,1\n",
  "without a last newline": "value,label\n1.5,0\n-2.25,1",
  "with semicolons and decimal commas": "value;label\n1,5;0\n-2,25;1\n",
  "with tabs": "value\tlabel\n1.5\t0\n-2.25\t1\n",
  "with a semicolon in a column of text": "value,label,source\n1.5,0,a; b\n-2.25,1,c; d\n",
  "with a byte-order mark and CRLF": "\ufeffvalue,label\r\n1.5,0\r\n-2.25,1\r\n",
  "with CR alone": "value,label\r1.5,0\r-2.25,1\r",
  "with CR CR LF": "value,label\r\r\n1.5,0\r\r\n-2.25,1\r\r\n",
  "as UTF-16": Buffer.from("\ufeffvalue\tlabel\r\n1.5\t0\r\n-2.25\t1\r\n", "utf16le"),
  "with capitals and spaces": " Value , LABEL \n 1.5 , 0\n-2.25, 1 \n",
  "with empty rows": "\nvalue,label\n\n1.5,0\n,\n-2.25,1\n,\n\n",
  "under a title": "Pump 3; März\n\nvalue,label\n1.5,0\n-2.25,1\n",
  "under a padded title": "Pump 3,\n,\nvalue,label\n1.5,0\n-2.25,1\n",
  "with a pandas index": ",value,label\n0,1.5,0\n1,-2.25,1\n",
  "with flags": "value,label\n1.5,False\n-2.25,TRUE\n",
  "with real labels": "value,label\n1.5,0.0\n−2.25,1.0\n",
  "with quotes": '"value","label"\n"1,5","0"\n"-2,25","1"\n',
  "with a trailing separator": "value,label\n1.5,0,\n-2.25,1,\n",
  "with a header of two lines": 'value,label,"a\r\nnote"\r\n1.5,0,\r\n-2.25,1,x\r\n',
};
for (const [how, content] of Object.entries(SAVED)) {
  test(`reads a file saved ${how}`, async () => {
    assert.equal((await read(content)).values.flat(), [1.5, -2.25, 0, 1]);
  });
}

const REFUSED = [
  ["value,label\n-,-\n1,0\n", /a\.csv:2 {2}"-" in column "value" is not a number/],
  ["", /a\.csv: the file is empty/],
  ["1.5,0\n2.5,1\n", /a\.csv:1 {2}expected a header/],
  ["valeu,label\n1,0\n", /unknown column "value"; did you mean "valeu"/],
  ["value,label,value\n1,0,2\n", /columns 1 and 3 are both named "value"/],
  ["title\n\nvalue,label\n1,0\n\n2,0\nx,1\n", /a\.csv:7 {2}"x" in column "value" is not a number/],
  ["value,label\n1,0\n2\n3,0\n4,0\n", /a\.csv:3 {2}this row has 1 cells/],
  ["value,label\n1,0\n2,5,0\n3,0\n4,0\n", /a\.csv:3 {2}this row has 3 cells/],
  ["value;label\n1,234;0\n", /a\.csv:2 {2}the comma in "1,234" could mark decimals or thousands/],
  ["value;label\n1,5;0\n1.25;0\n", /a\.csv:2 {2}a decimal comma here, but a point at .*a\.csv:3/],
  ["value;label\n1,5;0\n1.234;0\n", /a\.csv:3 {2}the point in "1.234" could mark decimals or thousands/],
  ['value,label\n1,0\n"2,0\n3,0\n4,0\n', /a\.csv:3 {2}a quote is opened and never closed/],
  ["value,label\n0b1,0\n", /"0b1" in column/],
  ["value,label\n 0X1f,0\n", /0X1f" in column/],
];
for (const [content, message] of REFUSED) test(`refuses with ${message}`, () => refuses(() => read(content), message));

test("keeps gaps as NaN, counts empty rows between steps, and knows each row's line", async () => {
  const { values, emptyRows, place } = await read("value,label\n,\nNA,0\n,\n ,1\n,\n");
  assert.equal(values.flat(), [Number.NaN, Number.NaN, 0, 1]);
  assert.is(emptyRows, 1);
  assert.match(place(1), /a\.csv:5$/);
});

test("leaves out an index column, and numbers the columns of a file without a header", async () => {
  assert.equal(dataColumns((await read("Unnamed: 0,value,label\n0,1,0\n")).table), [1, 2]);
  const table = await openTable(fileWith("a.csv", "1,2\n3,4"), { header: false });
  assert.equal([table.names, [...(await table.read({ numbers: [1] })).numbers[0]]].flat(), ["1", "2", 2, 4]);
});

test("reads a table whose rows are each half a megabyte", async () => {
  const row = (cell) => Array.from({ length: 50_000 }, (_, at) => cell(at)).join(";");
  const { values } = await read(`${row((at) => `sensor${at}`)};value;label\n${row(() => "0,1234567")};2,5;1\n`);
  assert.equal(values, [[2.5], [1]]);
});

test("refuses an old or broken workbook, an endless row and too many values", async () => {
  await refuses(() => read("PK", "a.xls"), /cannot be a \.xls file/);
  await refuses(() => read("PK", "a.xlsx"), /cannot be read as a workbook/);
  await refuses(() => read("x".repeat(17 * 2 ** 20)), /over the limit of 16 MiB/);
  await refuses(() => checkCells("a.csv", 10_000_000, 26), /250 million values/);
});

test("reads every decimal to the same bits as Number", () => {
  const decimals = fc.stringMatching(/^-?[0-9]{1,12}(\.[0-9]{0,12})?(e-?[0-9])?$/);
  fc.assert(
    fc.property(decimals, (cell) => Object.is(new NumberReader().read(cell, 1), Number(cell))),
    { seed: 1, numRuns: 5000 },
  );
  for (const cell of ["-", ".", "-.", "1.2.3", "1-2"]) assert.is(new NumberReader().read(cell, 1), undefined, cell);
});

test("a typographic minus does not make a decimal point a thousands separator", async () => {
  const table = await openTable(fileWith("a.csv", "x\n0.5\n−1.000\n"));
  assert.equal([...(await table.read({ numbers: [0] })).numbers[0]], [0.5, -1]);
});

test.run();
