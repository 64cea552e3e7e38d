import { test } from "uvu";
import * as assert from "uvu/assert";
import { readTimes } from "../../lib/data/times.ts";
import { refuses } from "../support.ts";

const place = (row) => `t.csv:${row + 2}`;
const read = (cells, order = undefined) => [...readTimes(cells, place, { dates: order }).values];
const utc = (text) => Date.parse(`${text}Z`) / 1000;

test("one moment in many spellings", () => {
  const spellings = [
    "2024-01-31 13:05",
    "2024-01-31T13:05:00.000Z",
    "2024-01-31T14:35:00+01:30",
    "2024-01-31 08:05:00 -0500",
    "2024/1/31 13:05:00 UTC",
    "31/01/2024 13:05",
    "31.01.2024 13.05.00",
    "1/31/24 1:05 PM",
    "31-Jan-2024 13:05",
    "Wednesday, January 31st, 2024, 1:05 pm",
    "Wed, 31 Jan 2024 13:05:00 GMT",
  ];
  for (const cell of spellings) assert.equal(read([cell]), [utc("2024-01-31T13:05")], cell);
});

test("days, months, clock times and midnight", () => {
  assert.equal(read(["20240131", "20240201"]), [utc("2024-01-31T00:00"), utc("2024-02-01T00:00")]);
  assert.equal(read(["2024-02", "Mar 2024"]), [utc("2024-02-01T00:00"), utc("2024-03-01T00:00")]);
  assert.equal(read(["12:00 AM", "12:30 PM", "23:00:00,5"]), [0, 45000, 82800.5]);
});

test("a short date with points is no clock time", () => {
  assert.equal(read(["13.03.04"]), [utc("2004-03-13T00:00")]);
});

test("numbers stay as they are", () => {
  assert.equal(readTimes(["0,5", "2", "1e3"], place), {
    values: Float64Array.of(0.5, 2, 1000),
    dates: false,
    origin: 0,
  });
});

test("another row, or the order, settles day and month", () => {
  assert.is(read(["01/02/2024", "13/02/2024"])[0], utc("2024-02-01T00:00"));
  assert.is(read(["01/02/2024", "01/13/2024"])[0], utc("2024-01-02T00:00"));
  assert.is(read(["01/02/2024"], "month-first")[0], utc("2024-01-02T00:00"));
});

test("what is open or wrong is refused at its line", async () => {
  await refuses(() => read(["01/01/2024", "01/02/2024"]), /t.csv:3 .*day or its month first/);
  await refuses(() => read(["13/01/2024", "01/13/2024"]), /t.csv:3 .*not a time/);
  await refuses(() => read(["2023-02-28", "2023-02-29"]), /t.csv:3 .*not a time/);
  await refuses(() => read(["2023-02-28 25:00"]), /t.csv:2 .*not a time/);
  await refuses(() => read(["1", ""]), /t.csv:3 {2}the time is missing/);
  await refuses(() => read(["1", "NA"]), /t.csv:3 .*not a finite number/);
  await refuses(() => read(["1", "1,234"]), /t.csv:3 .*decimals or thousands/);
});

test.run();
