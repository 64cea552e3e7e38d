import * as z from "zod";
import type { Applier } from "../apply.ts";
import { detailsOf } from "./details.ts";
import { picture } from "./examples.ts";
import { readPathTable } from "./path-table.ts";
import { predict } from "./protocol.ts";
import { toArrays, toProcess } from "./sample.ts";
import { type PathKeys, pathsShape } from "./spec.ts";

/** One rate matrix from all the paths, with a row for each state that is left and a column for each that is entered. */
export const applier: Applier<PathKeys> = {
  keys: z.strictObject(pathsShape),
  async prepare(table, keys) {
    const { names, paths, notes, decimal } = await readPathTable(table, keys, 1);
    const data = toArrays({ states: names.length, shown: paths, heldOut: [], truth: {} });
    return async (call) => {
      const prediction = await predict(data, {}, call);
      const process = toProcess(prediction);
      const rates = names.map((name, to) => ({
        name,
        type: "number" as const,
        cells: Float64Array.from(process.rates, (row) => row[to]),
      }));
      return {
        columns: [{ name: names.includes("from") ? "" : "from", cells: names }, ...rates],
        ...{ decimal, names, notes, findings: {}, details: detailsOf(process) },
        picture: () => picture(data, prediction, undefined, names),
      };
    };
  },
};
