import { posix } from "node:path";
import * as z from "zod";
import { type DataFile, shownFile } from "../../data/find/data-file.ts";
import type { Finder } from "../../data/find/finder.ts";
import type { Columns } from "../../data/formats/columns.ts";
import { openTable } from "../../data/table.ts";
import { checkedDistribution, checkedRates, checkedTimes, type Process } from "../../metrics/jump/rates.ts";
import { InputError } from "../../system/errors.ts";
import type { Case, Loaded } from "../kind.ts";
import { readChecked } from "./json-file.ts";
import { batchId } from "./ratchet.ts";
import { toArrays } from "./sample.ts";
import type { DatasetOf } from "./spec.ts";

export interface ManifestRecipe {
  format: "manifest";
  truth: Process;
  times: number[];
  stride: number;
  /** The rows of this case, and how many the file must have. */
  from: number;
  count: number;
  total: number;
}

const manifestSchema = z.array(
  z.object({
    name: z.string().min(1),
    paths_file: z.string().min(1),
    n_paths: z.int().min(1).max(1_000_000),
    times: z.array(z.number()),
    rate_matrix: z.array(z.array(z.number())),
    initial_distribution: z.array(z.number()),
  }),
);

/** A JSON list of known processes. Each names a file of labels beside it: a row a path, a column a time. */
export async function listManifest(dataset: DatasetOf<"manifest">, finder: Finder): Promise<Case<ManifestRecipe>[]> {
  const file = await finder.needFile(dataset);
  const cases: Case<ManifestRecipe>[] = [];
  for (const { name, n_paths: total, ...entry } of await readChecked(file, manifestSchema)) {
    const where = `${shownFile(file)}: ${name}`;
    const rates = checkedRates(entry.rate_matrix, `${where}: rate_matrix`);
    const initial = checkedDistribution(entry.initial_distribution, `${where}: initial_distribution`, rates.length);
    const times = checkedTimes(entry.times, `${where}: times`);
    const { batch: count = total, stride } = dataset;
    if (count > total) throw new InputError(`${where} has ${total} paths, too few for a batch of ${count}`);
    const files = await finder.find({ path: posix.join(posix.dirname(dataset.path), entry.paths_file) });
    for (let batch = 0; (batch + 1) * count <= total; batch++) {
      cases.push({
        id: dataset.batch ? batchId(name, batch) : name,
        family: name,
        files: files ?? [],
        absent: !files,
        recipe: { format: "manifest", truth: { rates, initial }, times, stride, from: batch * count, count, total },
      });
    }
  }
  return cases;
}

/** The batches of a file come one after another, so the last file read is kept. */
let last: { key: string; columns: Columns } | undefined;

async function readLabels(file: DataFile): Promise<Columns> {
  const key = JSON.stringify(file);
  if (last?.key !== key) {
    const table = await openTable(file, { header: false });
    last = { key, columns: await table.read({ numbers: table.names.map((_, at) => at) }) };
  }
  return last.columns;
}

export async function loadManifest(file: DataFile, recipe: ManifestRecipe): Promise<Loaded> {
  const { truth, stride, from, count, total } = recipe;
  const { rows, numbers, place } = await readLabels(file);
  if (rows !== total || numbers.length !== recipe.times.length) {
    throw new InputError(
      `${shownFile(file)}: ${rows} rows of ${numbers.length} labels, but its manifest lists ${total} paths and ${recipe.times.length} times`,
    );
  }
  const states = truth.rates.length;
  const strided = <Item>(items: Item[]) => items.filter((_, at) => at % stride === 0);
  const times = strided(recipe.times);
  const shown = Array.from({ length: count }, (_, path) => {
    const labels = numbers.map((column) => column[from + path]);
    const at = labels.findIndex((label) => !(Number.isInteger(label) && label >= 0 && label < states));
    if (at >= 0)
      throw new InputError(
        `${place(from + path)}  column ${at + 1} is ${labels[at]}; labels run from 0 to ${states - 1}`,
      );
    return { times, labels: strided(labels) };
  });
  const left = total % count;
  return {
    data: toArrays({ states, shown, heldOut: [], truth }),
    notes: left > 0 ? [`the last ${left} of ${total} paths fill no batch, and are left out`] : [],
  };
}
