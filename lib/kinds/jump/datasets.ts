import type { Finder } from "../../data/find/finder.ts";
import type { Case, Loaded } from "../kind.ts";
import { listManifest, loadManifest, type ManifestRecipe } from "./manifest.ts";
import { listTables, loadTable, type TableRecipe } from "./own-tables.ts";
import { listPrior, type PriorRecipe, samplePrior } from "./prior.ts";
import { listRatchet, type RatchetRecipe, sampleRatchet } from "./ratchet.ts";
import { toArrays } from "./sample.ts";
import type { Dataset } from "./spec.ts";

export type Recipe = PriorRecipe | RatchetRecipe | ManifestRecipe | TableRecipe;

export async function listCases(dataset: Dataset, finder: Finder): Promise<Case<Recipe>[]> {
  switch (dataset.format) {
    case "prior":
      return listPrior(dataset);
    case "ratchet":
      return listRatchet(dataset);
    case "manifest":
      return listManifest(dataset, finder);
    case "table":
      return listTables(dataset, finder);
  }
}

export async function load({ files: [file], recipe }: Case<Recipe>): Promise<Loaded> {
  switch (recipe.format) {
    case "prior":
      return { data: toArrays(samplePrior(recipe)) };
    case "ratchet":
      return { data: toArrays(sampleRatchet(recipe)) };
    case "manifest":
      return loadManifest(file, recipe);
    case "table":
      return loadTable(file, recipe);
  }
}
