import { basename, dirname } from "node:path";
import type { DataFile } from "../../data/find/data-file.ts";
import { stemOf } from "../../data/find/files.ts";
import type { Finder } from "../../data/find/finder.ts";
import { needTables, partnerAmong, partOf, withoutParts } from "../../data/find/tables.ts";
import { openTable } from "../../data/table.ts";
import type { Case, Loaded } from "../kind.ts";
import { withoutSource } from "../own-data.ts";
import { readWindows, type Window } from "./label-windows.ts";
import { readSeries } from "./read-series.ts";
import type { DatasetOf } from "./spec.ts";

/** A case's files are the series, then its training file and its file of labels, where the dataset has those. */
export type TableRecipe = Omit<ReturnType<typeof withoutSource<DatasetOf<"table">>>, "windows"> & {
  windows?: Window[];
};

/** A user's own files with named columns: a file a series. */
export async function listTables(dataset: DatasetOf<"table">, finder: Finder): Promise<Case<TableRecipe>[]> {
  const { train, label, skip } = dataset;
  const windowsFile = dataset.windows && (await finder.needFile(dataset.windows));
  const all = await needTables(dataset, finder, windowsFile && [windowsFile]);
  const parts = [];
  for (const [word, source] of Object.entries({ train, label })) {
    if (typeof source === "object")
      parts.push({ path: source.path, files: partOf(await needTables({ ...source, skip }, finder), all, word) });
  }
  const tables = withoutParts(
    all,
    parts.flatMap(({ files }) => files),
  );
  const partners = parts.map(({ files, path }) => partnerAmong(files, path));
  const windowsOf = windowsFile && (await readWindows(windowsFile));
  const top = stemOf({ name: (finder.found.get(dataset.path) as string).replace(/\.gz$/i, "") });
  const uses = new Map<string, number>();
  for (const file of tables) uses.set(stemOf(file), (uses.get(stemOf(file)) ?? 0) + 1);
  return tables.map((file) => {
    const folder = file.name.includes("/") ? dirname(file.name) : top;
    // A zip often holds one folder of its own name, which its unpacked copy lacks.
    const place = folder.startsWith(`${top}/`) ? folder.slice(top.length + 1) : folder;
    return {
      id: uses.get(stemOf(file)) === 1 ? stemOf(file) : `${place}/${stemOf(file)}`,
      family: dataset.family ?? basename(folder),
      files: [file, ...partners.map((partnerOf) => partnerOf(file))],
      recipe: { ...withoutSource(dataset), windows: windowsOf?.(file) },
    };
  });
}

export async function loadTable([file, ...partners]: DataFile[], recipe: TableRecipe): Promise<Loaded> {
  const training = typeof recipe.train === "object" ? await openTable(partners[0], recipe) : undefined;
  const label = typeof recipe.label === "object" ? partners[partners.length - 1] : recipe.label;
  const { data, notes, rows } = await readSeries(await openTable(file, recipe), { ...recipe, label }, training);
  return { data, notes, rows };
}
