// A kind that a task declares: its `split` function says what a program gets, and what the truth is.
import * as z from "zod";
import { type Arrays, type NdArray, ndarray, sliceRows } from "../../data/arrays.ts";
import { openTable } from "../../data/table.ts";
import { normal } from "../../system/distributions.ts";
import { seeded } from "../../system/random.ts";
import { type Call, InvalidOutput } from "../contract.ts";
import type { Kind, Panel } from "../kind.ts";
import type { Prepare } from "./apply.ts";
import { type Code, callNeeded, itemsOf, stacked, unwrapped, type Value } from "./code.ts";
import { columnsOf, type Dataset, datasetSchema, listCases, type Recipe, readColumns } from "./columns.ts";
import { docstringOf, snakeCase } from "./docstrings.ts";
import { readArray } from "./output-file.ts";
import type { DeclaredKind } from "./spec.ts";
import { argumentsIn, type Split, splitCase } from "./split.ts";
import { validation } from "./validation.ts";

type Protocol = Record<string, Value>;

const MOST_DRAWN = 12;

export function declaredKind(declared: DeclaredKind, source: string, code: Code): Kind<Protocol, Dataset, Recipe> {
  const { file } = declared;
  const [name, returns] = [snakeCase(declared.function), declared.returns.map(snakeCase)];
  const [about, task, parting] = [undefined, name, "split"].map((each) => docstringOf(file, source, each));
  const splits = new WeakMap<Arrays, Split>();

  function describe(protocol: Protocol): string[] {
    const settings = Object.entries(protocol).map(([key, value]) => `${key} is ${JSON.stringify(value)}`);
    const sentences = [about, task, parting, settings.length > 0 ? `Here ${settings.join(", ")}.` : undefined];
    return sentences.filter((each) => each !== undefined);
  }

  async function split(data: Arrays, protocol: Protocol): Promise<Split> {
    if (!splits.has(data)) splits.set(data, await splitCase(code, file, data, protocol));
    return splits.get(data) as Split;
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

  const predicting = (parted: Split) => async (call: Call) => checked(await call(...parted.args), parted);
  const fromSplit: Prepare = async (data, protocol) => predicting(await split(data, protocol));
  const fromInputs: Prepare = async (data, protocol) => {
    const given = await callNeeded(code, file, "inputs", columnsOf(data), protocol);
    return predicting({ args: argumentsIn(file, "inputs", given), truth: null });
  };

  const outputOf = (prediction: Arrays): Value =>
    returns.length > 1 ? returns.map((each) => unwrapped(prediction[each])) : unwrapped(prediction[returns[0]]);

  return {
    id: name.replaceAll("_", "-").toLowerCase(),
    title: declared.title ?? name.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase()),
    contract: { name, returns, summary: `It returns finite numbers as its ${returns.join(" and ")}.` },
    metrics: [],
    protocol: z.record(z.string(), z.json()).describe("Handed to split as it is"),
    dataset: datasetSchema,
    describe,
    listCases: (dataset, _protocol, finder) => listCases(dataset, finder),
    load: async ({ files, recipe }) =>
      readColumns(await Promise.all(files.map((each) => openTable(each, recipe))), recipe),
    predict: async (data, protocol, call) => predicting(await split(data, protocol))(call),
    async compare(data, protocol) {
      const parted = await split(data, protocol);
      return {
        truth: parted.truth,
        arguments: () => parted.args,
        output: outputOf,
        example: () => example(parted).then((prediction) => prediction && outputOf(prediction)),
      };
    },
    validation: { ...validation, rules: describe },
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
    async picture(data, prediction, protocol) {
      const truths = partsOf((await split(data, protocol)).truth);
      return returns.flatMap((title, at) => pictureOf(title, truths[at], prediction[title]));
    },
    async applier(protocol = {}) {
      const hasInputs = "inputs" in (await code.file(file).functions());
      return (await import("./apply.ts")).applierOf(protocol, hasInputs, hasInputs ? fromInputs : fromSplit);
    },
    async readOutput(output, data, protocol, _covers, reading) {
      return checked(await readArray(output, returns, reading), await split(data, protocol));
    },
  };
}

/** An output as a line, with the truth if that has its shape, or as a matrix. */
function pictureOf(title: string, truth: NdArray | undefined, output: NdArray): Panel[] {
  const { data, shape } = output;
  if (shape.length === 2) {
    const rows = Array.from({ length: Math.min(shape[0], MOST_DRAWN) }, (_, row) => [
      ...sliceRows(output, row, row + 1).data.subarray(0, MOST_DRAWN),
    ]);
    const note = Math.max(...shape) > MOST_DRAWN ? `The first ${MOST_DRAWN} rows and columns` : undefined;
    return data.length > 0 ? [{ type: "matrix", title, note, rows }] : [];
  }
  const lines = [
    ...(truth?.shape.join() === shape.join() ? [{ name: "truth", values: truth.data }] : []),
    { name: title, values: data },
  ];
  return shape.length === 1 && data.length > 1 ? [{ type: "lines", title, lines }] : [];
}

const mapped = ({ data, shape }: NdArray, change: (value: number) => number) =>
  ndarray(Float64Array.from(data, change), shape);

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
