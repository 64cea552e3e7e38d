import { parse } from "csv-parse/sync";
import { openTable } from "../../lib/data/table.ts";
import { fileWith } from "../support.ts";
import { report } from "./measure.ts";

async function msOf(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** CSV to checked numbers, beside csv-parse's own way to numbers on the smaller file. */
export default async function reading() {
  for (const [rows, columns] of [
    [200_000, 2],
    [1_000_000, 2],
    [10_000_000, 2],
    [4000, 250],
    [40_000, 250],
  ]) {
    const all = [...Array(columns).keys()];
    const block = Array.from({ length: 1000 }, (_, row) => `${all.map((at) => Math.sin(row + at).toFixed(4))}\n`).join(
      "",
    );
    const text = `${all.map((at) => `c${at}`)}\n${block.repeat(rows / 1000)}`;
    const file = fileWith("series.csv", text);
    const ms = await msOf(async () => (await openTable(file)).read({ numbers: all }));
    const peer =
      rows === 200_000 ? { name: "csv-parse with cast", ms: await msOf(() => parse(text, { cast: true })) } : undefined;
    report(`read CSV, ${rows} rows of ${columns} columns (${(text.length / 1e6).toFixed(0)} MB)`, ms, peer);
  }
}
