import type { DataFile } from "../../data/find/data-file.ts";
import { readRoles } from "../../data/roles.ts";
import { openTable } from "../../data/table.ts";
import { InputError } from "../../system/errors.ts";
import type { ScoreOptions } from "../score-options.ts";
import { describeNumbering, numberStates } from "./state-names.ts";

const ROLES = {
  texts: { from: ["from", "source"], to: ["to", "target"], batch: ["batch"] },
  numbers: { estimate: ["estimate", "prediction", "predicted", "rate"], truth: ["truth", "true", "true_rate"] },
  optional: ["truth", "batch"],
};

/** A table with a row for each pair of states, and batch. The truth and the batch are optional. */
export async function readRateTable(
  file: DataFile,
  options: ScoreOptions,
): Promise<{ estimates: number[][][]; truth?: number[][]; numbering?: string }> {
  const table = await openTable(file, options);
  const { rows, place, texts, columns, ...read } = await readRoles(table, { ...ROLES, own: options.columns });
  const { from, to, batch: batchOf } = texts;
  const numbers = Object.values(read.numbers);
  const { names, labels } = numberStates([...from, ...to], (at) => place(at % rows));
  const pair = (i: number, j: number) => `the rate from ${names[i]} to ${names[j]}`;
  // Each batch's rows, by pair of states.
  const batches = new Map<string, Map<number, number>>();
  for (let row = 0; row < rows; row++) {
    const [i, j] = [labels[row], labels[rows + row]];
    const batch = batches.get(batchOf?.[row]) ?? new Map<number, number>();
    batches.set(batchOf?.[row], batch);
    if (i === j) continue;
    const earlier = batch.get(i * names.length + j);
    if (earlier !== undefined)
      throw new InputError(
        `${place(row)}  ${pair(i, j)} is already at ${place(earlier)}; several estimates need a "batch" column`,
      );
    batch.set(i * names.length + j, row);
    numbers.forEach(({ [row]: rate }, at) => {
      if (!(Number.isFinite(rate) && rate >= 0)) {
        throw new InputError(
          `${place(row)}  "${table.names[columns[at ? "truth" : "estimate"][0]]}" is ${Number.isNaN(rate) ? "missing" : rate}; rates must be finite and not negative`,
        );
      }
    });
  }
  const matrices = (column: Float64Array) =>
    [...batches].map(([batch, rowOf]) =>
      names.map((_, i) =>
        names.map((_, j) => {
          const row = rowOf.get(i * names.length + j);
          if (i !== j && row === undefined)
            throw new InputError(
              `${table.file}: no row gives ${pair(i, j)}${batchOf ? ` in batch ${batch}` : ""}; write 0 for none`,
            );
          return row === undefined ? 0 : column[row];
        }),
      ),
    );
  const [estimates, truths] = numbers.map(matrices);
  const odd = truths?.findIndex((truth) => truth.join() !== truths[0].join()) ?? -1;
  if (odd >= 0)
    throw new InputError(
      `${table.file}: batch ${[...batches.keys()][odd]} has another truth than the first; a file holds one process`,
    );
  return { truth: truths?.[0], estimates, numbering: describeNumbering(names) };
}
