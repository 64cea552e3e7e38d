// The files under pandas/ hold made-up values, written by pandas and pyarrow with the codec that each name gives.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { fileAt } from "../../lib/data/find/files.ts";
import { dataColumns, needColumn, openTable } from "../../lib/data/table.ts";
import { fileWith, refuses } from "../support.ts";

const folder = join(import.meta.dirname, "pandas");
const open = (name) => openTable(fileAt(join(folder, name)));
const steps = [...Array(40).keys()];

for (const name of readdirSync(folder).filter((each) => !each.startsWith("types"))) {
  test(`reads ${name}`, async () => {
    const table = await open(name);
    const at = (column) => needColumn(table, column);
    assert.is(dataColumns(table).length, 4);
    const { numbers, texts } = await table.read({
      numbers: ["value", "count", "label"].map(at),
      texts: [at("timestamp")],
    });
    assert.equal(
      [...numbers[0]],
      steps.map((step) => (step % 7) / 4 - 1),
    );
    assert.equal(
      [...numbers[1]],
      steps.map((step) => 3 * step),
    );
    assert.equal(
      [...numbers[2]],
      steps.map((step) => +(step >= 30 && step < 33)),
    );
    assert.match(texts[0][39], /^2024-01-02.15:00:00/);
  });
}

for (const name of ["types.feather", "types.parquet"]) {
  test(`reads the nulls, decimals, halves, categories and zones of ${name}`, async () => {
    const table = await open(name);
    const { numbers, texts } = await table.read({ numbers: [0, 1, 2, 3], texts: [4, 5, 6] });
    assert.is(numbers.join(" "), "1.5,NaN,2 1,NaN,-3 1.25,NaN,-0.5 0.5,1,2");
    assert.equal([texts[0].join(), texts[1].join(), texts[2][0]], ["a,b,a", "x,y,z", "2023-12-31 23:00:00Z"]);
    await refuses(() => table.read({ numbers: [4] }), /row 1 {2}"a" in column "name" is not a number/);
    await refuses(() => table.read({ numbers: [6] }), /a date in column "zoned"/);
    await refuses(() => table.read({ numbers: [7] }), /in column "list" is not a number/);
  });
}

test("refuses a cut file and one of another format", async () => {
  for (const name of ["snappy.parquet", "lz4.feather", "stream.arrows"]) {
    for (const content of [readFileSync(join(folder, name)).subarray(0, -300), "value,label\n1,0\n", ""])
      await refuses(() => openTable(fileWith(name, content)), /cannot be read/);
  }
});

test("refuses a buffer that says it unpacks past the limit", async () => {
  const bytes = readFileSync(join(folder, "lz4.feather"));
  bytes.writeBigUInt64LE(2n ** 33n, bytes.indexOf(Buffer.from("04224d18", "hex")) - 8);
  await refuses(() => openTable(fileWith("a.feather", bytes)), /over the limit of 2 GiB/);
});

test.run();
