import * as z from "zod";
import { type Arrays, columnOf, ndarray } from "../../data/arrays.ts";
import type { Column } from "../../data/formats/columns.ts";
import { recordOf } from "../../system/group.ts";
import type { Applier } from "../apply.ts";
import type { Call } from "../contract.ts";
import type { Value } from "./code.ts";
import { columnsShape, type Recipe, readColumns, recipesOf } from "./columns.ts";

/** Gives what runs a program on one case's columns. */
export type Prepare = (data: Arrays, protocol: Record<string, Value>) => Promise<(call: Call) => Promise<Arrays>>;

const HELD_BACK = "the kind has no function inputs, so the output is for the part that split holds back";

/** Each output is a column, or several if it has more axes. A key of the protocol, such as `horizon`, may be given anew. */
export function applierOf(
  protocol: Record<string, Value>,
  hasInputs: boolean,
  prepare: Prepare,
): Applier<Recipe & Record<string, unknown>> {
  const settings = Object.keys(protocol).filter((key) => !(key in columnsShape));
  return {
    keys: z.strictObject({ ...recordOf(settings, () => z.json().optional()), ...columnsShape }),
    async prepare(table, keys, partner) {
      const own = { ...protocol, ...recordOf(settings, (key) => keys[key] as Value) };
      const tables = keys.train ? [table, await partner(keys.train)] : [table];
      const cases = await Promise.all(
        recipesOf(keys).map(async (recipe) => {
          // New data need not have the columns of answers.
          const { data, notes, decimal } = await readColumns(tables, recipe, hasInputs);
          const of = recipe.each === "column" && recipe.values;
          return { predict: await prepare(data, own), notes: hasInputs ? notes : [...notes, HELD_BACK], decimal, of };
        }),
      );
      return async (call) => {
        const columns: Column[] = [];
        for (const { predict, of } of cases) {
          const outputs = Object.entries(await predict(call));
          for (const [output, { data, shape }] of outputs) {
            const name = of ? (outputs.length > 1 ? `${of} ${output}` : `${of}`) : output;
            const matrix = ndarray(data, [shape[0] ?? 1, data.length / (shape[0] ?? 1) || 1]);
            for (let at = 0; at < matrix.shape[1]; at++)
              columns.push({
                name: matrix.shape[1] > 1 ? `${name} ${at}` : name,
                type: "number",
                cells: columnOf(matrix, at),
              });
          }
        }
        const rows = Math.max(...columns.map(({ cells }) => cells.length));
        const padded = (cells: ArrayLike<unknown>) => Float64Array.from({ length: rows }, (_, at) => Number(cells[at]));
        return {
          columns: columns.map((column) => ({ ...column, cells: padded(column.cells) })),
          decimal: cases[0].decimal,
          findings: {},
          notes: [...new Set(cases.flatMap(({ notes }) => notes))],
          picture: () =>
            columns.map(({ name, cells }) => ({
              type: "lines",
              title: name,
              lines: [{ name, values: cells as Float64Array }],
            })),
        };
      };
    },
  };
}
