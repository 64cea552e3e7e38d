import { type DataFile, shownFile } from "../../data/find/data-file.ts";
import { InputError } from "../../system/errors.ts";
import type { Case, Loaded } from "../kind.ts";
import { readBayotide } from "./bayotide.ts";
import type { Draw, Origin, Recipe } from "./datasets.ts";
import { generateWindows } from "./generate.ts";
import { drawMask, SCORED } from "./masks.ts";
import { readSeries } from "./matrices.ts";
import { NumpyStream } from "./numpy-stream.ts";
import { readOwnTable } from "./own-tables.ts";
import { tsiTest, tsiTrain } from "./tsi-bench.ts";
import { evenlyTimed, type Masked, masked, standardised, visibleValues, type Windows } from "./windows.ts";

export async function load({ id, files, recipe }: Case<Recipe>): Promise<Loaded> {
  const { origin } = recipe;
  const place = files.length > 0 ? shownFile(files[0]) : id;
  if (origin.format === "tsi-bench") {
    if (recipe.part !== "test") return { data: await tsiTrain(origin.name, files) };
    return { data: withScoredCell(await tsiTest(origin.name, files, recipe.draw.mask, recipe.draw.seed), place) };
  }
  const { windows, notes } = await readWindows(origin, files[0], recipe.part === "train" ? "train" : "test");
  if (recipe.part === "train") return { data: windows };
  const { values, times } = windows;
  const maskOf = ({ mask, seed }: Draw) => drawMask(mask, values.shape, new NumpyStream(seed as number), place);
  // Without a training part the units come from the visible cells: those of all cells would tell of the hidden ones.
  const needsUnits = origin.format === "table" && origin.standardise && origin.train === 0;
  if (recipe.part === "visible") {
    const visible = recipe.draws.reduce((left, draw) => visibleValues(left, maskOf(draw)), values);
    return { data: { values: needsUnits ? standardised(visible, visible) : visible, times } };
  }
  const mask = maskOf(recipe.draw);
  const scaled = needsUnits ? standardised(values, visibleValues(values, mask)) : values;
  return { data: withScoredCell(masked({ values: scaled, times }, mask), place), notes };
}

async function readWindows(
  origin: Exclude<Origin, { format: "tsi-bench" }>,
  file: DataFile,
  part: "train" | "test",
): Promise<{ windows: Windows; notes?: string[] }> {
  if (origin.format === "table") return readOwnTable(file, origin, part);
  if (origin.format === "generated") return { windows: generateWindows(origin) };
  return { windows: evenlyTimed(await (origin.format === "array" ? readSeries(file) : readBayotide(file)), "unit") };
}

function withScoredCell(data: Masked, place: string): Masked {
  if (data.mask.data.includes(SCORED)) return data;
  throw new InputError(
    `${place}: the mask is empty: it hides no recorded value in ${data.values.shape.join(" x ")} cells; raise its rate, or give more data`,
  );
}
