// A kind that a task declares: its `split` function says what a program gets, and what the truth is.
import * as z from "zod";
import { type Arrays, type NdArray, ndarray } from "../../data/arrays.ts";
import { openTable } from "../../data/table.ts";
import { normal } from "../../system/distributions.ts";
import { seeded } from "../../system/random.ts";
import { type Argument, InvalidOutput } from "../contract.ts";
import type { Kind } from "../kind.ts";
import type { Prepare } from "./apply.ts";
import { type Code, callNeeded, itemsOf, stacked, TaskFault, unwrapped, type Value } from "./code.ts";
import { columnsOf, type Dataset, datasetSchema, listCases, type Recipe, readColumns } from "./columns.ts";
import { docstringOf, snakeCase } from "./docstrings.ts";
import { readArray } from "./output-file.ts";
import type { DeclaredKind } from "./spec.ts";
import { cutsOf, validation } from "./validation.ts";

type Protocol = Record<string, Value>;
type Split = { args: Argument[]; truth: Value };

export function declaredKind(declared: DeclaredKind, source: string, code: Code): Kind<Protocol, Dataset, Recipe> {
  const { file } = declared;
  const [name, returns] = [snakeCase(declared.function), declared.returns.map(snakeCase)];
  const [about, task, parting] = [undefined, name, "split"].map((each) => docstringOf(file, source, each));
  const splits = new WeakMap<Arrays, Split>();

  async function split(data: Arrays, protocol: Protocol): Promise<Split> {
    if (splits.has(data)) return splits.get(data) as Split;
    let columns = columnsOf(data);
    if (cutsOf(data) > 0 && !("training" in (await code.file(file).functions())))
      throw new TaskFault(file, "defines no function training, which says what a search may see");
    for (let cut = 0; cut < cutsOf(data); cut++) columns = await callNeeded(code, file, "training", columns, protocol);
    const parts = itemsOf(await callNeeded(code, file, "split", columns, protocol));
    if (parts?.length !== 2) throw new TaskFault(file, "must return (arguments, truth) from split");
    const parted = { args: argumentsIn(file, "split", parts[0]), truth: parts[1] };
    splits.set(data, parted);
    return parted;
  }

  /** One value for each of `returns`. */
  const partsOf = (value: Value) => (returns.length > 1 ? (itemsOf(value) ?? []) : [value]).map(stacked);

  /** What the file's own version of the program's function returns, if it has one that works. */
  async function example({ args }: Split): Promise<Arrays | undefined> {
    if (!(name in (await code.file(file).functions()))) return undefined;
    const reply = await code.file(file).call(name, ...args);
    const parts = "value" in reply ? partsOf(reply.value) : [];
    if (parts.length !== returns.length || parts.includes(undefined)) return undefined;
    return Object.fromEntries(parts.map((part, at) => [returns[at], mapped(part as NdArray, Number)]));
  }

  function checked(arrays: NdArray[], { truth }: Split): Arrays {
    const shapes = partsOf(truth).map((part) => part?.shape);
    return Object.fromEntries(arrays.map((array, at) => [returns[at], checkedArray(array, returns[at], shapes[at])]));
  }

  /** New data has no truth to hold back, so `inputs` gives the arguments, if the file has it. */
  const prepare: Prepare = async (data, protocol) => {
    const hasInputs = "inputs" in (await code.file(file).functions());
    const parted = hasInputs
      ? {
          args: argumentsIn(file, "inputs", await callNeeded(code, file, "inputs", columnsOf(data), protocol)),
          truth: null,
        }
      : await split(data, protocol);
    return {
      notes: hasInputs ? [] : [`${file} has no function inputs, so the output is for the part that split holds back`],
      predict: async (call) => checked(await call(...parted.args), parted),
    };
  };

  const outputOf = (prediction: Arrays): Value =>
    returns.length > 1 ? returns.map((each) => unwrapped(prediction[each])) : unwrapped(prediction[returns[0]]);

  return {
    id: name.replaceAll("_", "-").toLowerCase(),
    title: declared.title ?? name.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase()),
    contract: { name, returns, summary: task ?? parting ?? about ?? "" },
    metrics: [],
    protocol: z.record(z.string(), z.json()).describe("Handed to split as it is"),
    dataset: datasetSchema,
    describe(protocol) {
      const settings = Object.entries(protocol).map(([key, value]) => `${key} is ${JSON.stringify(value)}`);
      const sentences = [about, task, parting, settings.length > 0 ? `Here ${settings.join(", ")}.` : undefined];
      return sentences.filter((each) => each !== undefined);
    },
    listCases: (dataset, _protocol, finder) => listCases(dataset, finder),
    load: async ({ files, recipe }) => readColumns(await openTable(files[0], recipe), recipe),
    async predict(data, protocol, call) {
      const parted = await split(data, protocol);
      return checked(await call(...parted.args), parted);
    },
    async compare(data, protocol) {
      const parted = await split(data, protocol);
      return {
        truth: parted.truth,
        arguments: () => parted.args,
        output: outputOf,
        example: () => example(parted).then((prediction) => prediction && outputOf(prediction)),
      };
    },
    validation,
    async trivial(data, protocol) {
      const parted = await split(data, protocol);
      const own = await example(parted);
      const parts = own ? Object.values(own) : partsOf(parted.truth);
      if (parts.length !== returns.length || parts.includes(undefined)) return {};
      const filled = (value: () => number) =>
        Object.fromEntries(parts.map((part, at) => [returns[at], mapped(part as NdArray, value)]));
      const others = { zeros: filled(() => 0), ones: filled(() => 1), noise: filled(normal(seeded(0))) };
      return own ? { ...others, "the task's example": own } : others;
    },
    applier: async (protocol = {}) => (await import("./apply.ts")).applierOf(protocol, prepare),
    async readOutput(output, data, protocol) {
      return checked(await readArray(output, returns), await split(data, protocol));
    },
  };
}

const mapped = ({ data, shape }: NdArray, change: (value: number) => number) =>
  ndarray(Float64Array.from(data, change), shape);

function argumentsIn(file: string, source: string, given: Value): Argument[] {
  if (!Array.isArray(given))
    throw new TaskFault(file, `must return the program's arguments from ${source} as a tuple, even if there is one`);
  return given.map((value, at) => {
    const array = stacked(value);
    if (!array)
      throw new TaskFault(file, `returns from ${source}, as argument ${at + 1}, what is no number or array of numbers`);
    return unwrapped(array);
  });
}

/**
 * Only finite numbers pass, so that no metric can skip what a program left out. An array that differs from the truth's
 * shape only in axes of length 1 takes that shape, since NumPy would broadcast a column against a row.
 */
function checkedArray(array: NdArray, name: string, truthShape?: number[]): NdArray {
  const at = array.data.findIndex((value) => !Number.isFinite(value));
  if (at >= 0)
    throw new InvalidOutput(`returned ${array.data[at]} at ${at} of its ${name} for {case}; it must be finite`);
  const squeezed = (shape?: number[]) => shape?.filter((length) => length !== 1).join();
  return squeezed(array.shape) === squeezed(truthShape) ? ndarray(array.data, truthShape) : array;
}
