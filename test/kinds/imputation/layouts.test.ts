import { gzipSync, strToU8, zipSync } from "fflate";
import { dump } from "npyjs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { digestArrays } from "../../../lib/data/digest.ts";
import { readSplits } from "../../../lib/kinds/imputation/tsi-layouts.ts";
import { SAVED_DICT } from "../../data/saved-dict.ts";
import { near, refuses } from "../../support.ts";
import { casesOf, loadFirst, POINT } from "./cases.ts";

const lines = (count, line) => Array.from({ length: count }, (_, row) => `${line(row)}\n`).join("");
const zip = (files) => zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
const gzip = (text) => gzipSync(strToU8(text));
const tsi = (name, path) => ({ format: "tsi-bench", name, path });
const day = (year, month, row) => new Date(Date.UTC(year, month - 1, 1 + row)).toISOString().slice(0, 10);
const npy = (values, shape) => new Uint8Array(dump(Float64Array.from(values), shape));

/** The first and last value of the first column, and the shape, of the training and the test split. */
async function splitsOf(name, path, content) {
  const [{ files }] = await casesOf(tsi(name, path), { [path]: content });
  const { train, test } = await readSplits(name, files);
  return [train, test].map(({ data, shape }) => [data[0], data.at(-shape[1]), ...shape]);
}

test("Electricity: a zip of semicolons and decimal commas, whose first ten months are the test", async () => {
  const text = `"";"MT_001";"MT_002"\n${lines(900, (row) => `"${day(2011, 1, row)} 00:15:00";${row},5;2,538`)}`;
  const content = zip({ "LD2011_2014.txt": text, "__MACOSX/._LD2011_2014.txt": "x" });
  assert.equal(await splitsOf("Electricity", "e.zip", content), [
    [609.5, 899.5, 291, 2],
    [0.5, 303.5, 304, 2],
  ]);
  const { values, times } = await loadFirst(tsi("Electricity", "e.zip"), { "e.zip": content });
  assert.equal([values.shape, times.data[95], times.data[96]], [[2, 96, 2], 95, 0]);
  near(values.data.subarray(0, 2), [(0.5 - 754.5) / Math.sqrt((291 ** 2 - 1) / 12), 0]);
});

test("PeMS: gzipped hours without dates, which give the published counts of windows", async () => {
  const content = gzip(lines(17_544, (row) => `${row},0.0123`));
  assert.equal(await splitsOf("PeMS", "traffic.txt.gz", content), [
    [0, 10_965, 10_966, 2],
    [13_918, 17_543, 3626, 2],
  ]);
  const [dataset, files] = [tsi("PeMS", "traffic.txt.gz"), { "traffic.txt.gz": content }];
  assert.equal((await loadFirst(dataset, files)).values.shape, [150, 24, 2]);
  await refuses(
    () => loadFirst(dataset, files, { ...POINT, seed: "published" }),
    /150 x 24 x 2, where TSI-Bench has 150 x 24 x 862/,
  );
});

test("ETT_h1: months 1 to 14 and 20 to 24, in order", async () => {
  const text = `date,OT\n${lines(760, (row) => `${day(2016, 7, row)} 00:00:00,${row}`)}`;
  assert.equal(await splitsOf("ETT_h1", "ETTh1.csv", text), [
    [0, 426, 427, 1],
    [580, 729, 150, 1],
  ]);
  await refuses(() => splitsOf("ETT_h1", "ETTh1.csv", `${text}2016-01-01,1\n`), /ETTh1.csv:762 .*earlier/);
});

test("ItalyAir: the CSV in the zip, without its empty rows and columns, and with −200 as a value", async () => {
  const text = `Date;Time;CO(GT);T;;\r\n${lines(98, (row) => `10/03/2004;18.00.00;${row || -200};13,6;;\r`)};;;;;\r\n`;
  assert.equal(await splitsOf("ItalyAir", "a.zip", zip({ "AirQualityUCI.csv": text, "AirQualityUCI.xlsx": "x" })), [
    [-200, 57, 58, 2],
    [78, 97, 20, 2],
  ]);
});

test("BeijingAir: stations side by side by name, and a cell that was never recorded is never masked", async () => {
  const station = (first, rows = 1461) =>
    `"No","year","month","day","hour","PM2.5","PM10","SO2","NO2","CO","O3","TEMP","PRES","DEWP","RAIN","wd","WSPM","station"\n${lines(
      rows,
      (row) => `${row},${day(2013, 3, row).split("-").map(Number)},0,${first + row},NA,1,1,1,1,1,1,1,0,"NNW",4.4,"S"`,
    )}`;
  const content = zip({ "d/PRSA_Data_B_x.csv": station(5000), "d/PRSA_Data_A_x.csv": station(0) });
  assert.equal(await splitsOf("BeijingAir", "b.zip", content), [
    [0, 851, 852, 22],
    [1157, 1460, 304, 22],
  ]);
  const { mask } = await loadFirst(tsi("BeijingAir", "b.zip"), { "b.zip": content });
  assert.not(mask.data.some((cell, at) => cell && at % 11 === 1));
  const ragged = zip({ "PRSA_Data_A.csv": station(0), "PRSA_Data_B.csv": station(0, 9) });
  await refuses(() => splitsOf("BeijingAir", "b.zip", ragged), /PRSA_Data_B.csv: 9 rows, and .* has 1461/);
});

test("Pedestrian: both editions of the archive give one case", async () => {
  const counts = (row) => Array.from({ length: 24 }, (_, hour) => (hour === row ? -1 : (row * row + hour) % 17));
  const older = (rows) => `${lines(rows, (row) => [1, ...counts(row)].join("\t"))}2${"\t-1".repeat(24)}\n`;
  const later = (rows) =>
    lines(rows, (row) => [1, ...counts(row)].map((n) => `   ${n < 0 ? "NaN" : n.toExponential(7)}`).join(""));
  const apart = await loadFirst(
    { ...tsi("Pedestrian", "a.tsv"), train: { path: "b.tsv" } },
    { "a.tsv": older(5), "b.tsv": older(10) },
  );
  const content = zip({ "M_TEST.txt": later(5), "M_TRAIN.txt": later(10), "M_TRAIN.ts": "x", "M.txt": "x" });
  assert.equal(apart.values.shape, [5, 24, 1]);
  assert.is(digestArrays(await loadFirst(tsi("Pedestrian", "m.zip"), { "m.zip": content })), digestArrays(apart));
  await refuses(() => casesOf(tsi("Pedestrian", "a.tsv"), { "a.tsv": older(5) }), /Pedestrian needs 2/);
});

test("Solar: one whole series in raw units, with times on [0, 1]", async () => {
  const files = { "solar_AL.txt.gz": gzip(lines(5, (row) => `${row}.000000,0.000000`)) };
  const { values, times } = await loadFirst({ format: "array", name: "Solar", path: "solar_AL.txt.gz" }, files);
  near(
    [values.shape, values.data, times.data],
    [
      [1, 5, 2],
      [0, 0, 1, 0, 2, 0, 3, 0, 4, 0],
      [0, 0.25, 0.5, 0.75, 1],
    ],
  );
});

test("BayOTIDE's saved dict and its copy as a table give one case", async () => {
  const dataset = { format: "bayotide", name: "G", path: "g.npy", table: "g.csv" };
  const saved = await loadFirst(dataset, { "g.npy": SAVED_DICT });
  assert.equal(saved, await loadFirst(dataset, { "g.csv": "a,b\n0,3\n1,4\n2,5\n" }));
  assert.is((await casesOf(dataset))[0].absent, true);
});

test("an npz gives the series of all its arrays", async () => {
  const load = (arrays) => loadFirst({ format: "array", name: "m", path: "m.npz" }, { "m.npz": zipSync(arrays) });
  const { values } = await load({ "train.npy": npy([3, 4, 5, 6], [2, 2, 1]), "test.npy": npy([1, 2], [1, 2, 1]) });
  near(
    [values.shape, values.data],
    [
      [3, 2, 1],
      [1, 2, 3, 4, 5, 6],
    ],
  );
  await refuses(() => load({ "a.npy": npy([1, 2], [2]), "b.npy": npy([1, 2, 3], [3]) }), /b.npy: series of 3 steps/);
});

test("only what TSI-Bench published can be replayed", async () => {
  const published = (pattern, rate) => ({ masks: [{ pattern, rate }], seed: "published" });
  await refuses(() => casesOf(tsi("ETT_h1", "x"), {}, published("point", 0.3)), /published no mask/);
  await refuses(() => casesOf(tsi("Pedestrian", "x"), {}, published("block", 0.5)), /published no mask/);
  await refuses(() => casesOf({ format: "generated" }, {}, published("point", 0.5)), /format tsi-bench/);
});

test.run();
