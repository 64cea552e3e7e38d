// What a declared kind's own functions make of a case: the program's arguments, and the truth.
import { isDeepStrictEqual } from "node:util";
import type { Arrays } from "../../data/arrays.ts";
import type { Argument } from "../contract.ts";
import { type Code, callNeeded, itemsOf, mapArrays, stacked, TaskFault, unwrapped, type Value } from "./code.ts";
import { columnsOf } from "./columns.ts";
import { cutsOf } from "./validation.ts";

export type Split = { args: Argument[]; truth: Value };

/** A test case is split as it is, and a validation case after `training` has cut it. */
export async function splitCase(code: Code, file: string, data: Arrays, protocol: Value): Promise<Split> {
  let columns = columnsOf(data);
  if (cutsOf(data) > 0 && !("training" in (await code.file(file).functions())))
    throw new TaskFault(file, "defines no function training, which says what a search may see");
  for (let cut = 0; cut < cutsOf(data); cut++) {
    const kept = await callNeeded(code, file, "training", columns, protocol);
    if (cut === 0 && isDeepStrictEqual(...([kept, columns].map(contentOf) as [Value, Value])))
      throw new TaskFault(file, "returns every row from training, so a search would tune on the test case itself");
    columns = kept;
  }
  const parts = itemsOf(await callNeeded(code, file, "split", columns, protocol));
  if (parts?.length !== 2) throw new TaskFault(file, "must return (arguments, truth) from split");
  return { args: argumentsIn(file, "split", parts[0]), truth: parts[1] };
}

/** The columns' values, however each language wraps them. */
const contentOf = (columns: Value) =>
  Object.values(mapArrays(columns, ({ data }) => [...data]) ?? {}).map((column) => column?.$texts ?? column);

export function argumentsIn(file: string, source: string, given: Value): Argument[] {
  if (!Array.isArray(given))
    throw new TaskFault(file, `must return the program's arguments from ${source} as a tuple, even if there is one`);
  return given.map((value, at) => {
    const array = stacked(value);
    if (!array)
      throw new TaskFault(file, `returns from ${source}, as argument ${at + 1}, what is no number or array of numbers`);
    return unwrapped(array);
  });
}
