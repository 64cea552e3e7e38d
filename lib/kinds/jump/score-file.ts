import * as z from "zod";
import { type NdArray, sliceRows } from "../../data/arrays.ts";
import { type DataFile, shownFile } from "../../data/find/data-file.ts";
import { readNpy, readNpz } from "../../data/formats/npy.ts";
import { NUMPY } from "../../data/table.ts";
import { checkedRates } from "../../metrics/jump/rates.ts";
import { meanRates, scoreRateBatches, scoreRates } from "../../metrics/jump/score.ts";
import type { Scores } from "../../metrics/metric.ts";
import { InputError, located, unknownName } from "../../system/errors.ts";
import type { FileScore } from "../kind.ts";
import { refuseOptions, type ScoreOptions } from "../score-options.ts";
import { detailsOf } from "./details.ts";
import { readChecked } from "./json-file.ts";
import { readRateTable } from "./rate-table.ts";

const row = z.array(z.number());
const rows = z.array(row);
const scoreFileSchema = z
  .strictObject({
    truth: rows.optional(),
    estimate: rows.optional(),
    estimates: z.array(rows).min(1).optional(),
    initial: z.strictObject({ truth: row.optional(), estimate: row.optional() }).optional(),
    times: row.optional(),
    paths: rows.optional(),
  })
  .refine(({ estimate, estimates }) => !estimate !== !estimates, 'give either "estimate" or "estimates"');

/** The input of `scoreRates`, with an estimate for each batch. */
export type ScoreInput = Omit<z.infer<typeof scoreFileSchema>, "estimate" | "estimates"> & {
  estimates: number[][][];
  /** Which state has which number, where the file names them. */
  numbering?: string;
};

/** An `.npz` has the JSON's keys as its arrays, and an `.npy` is an estimate. */
async function readArrays(file: DataFile): Promise<object> {
  const nested = (array: NdArray): unknown[] =>
    array.shape.length < 2
      ? Array.from(array.data)
      : Array.from({ length: array.shape[0] }, (_, at) =>
          nested({ data: sliceRows(array, at, at + 1).data, shape: array.shape.slice(1) }),
        );
  const arrays = /z$/i.test(file.name) ? [...(await readNpz(file))] : [["estimate", await readNpy(file)] as const];
  return Object.fromEntries(arrays.map(([name, array]) => [name, nested(array)]));
}

export async function readScoreFile(file: DataFile, options: ScoreOptions): Promise<ScoreInput> {
  refuseOptions(options, "jump processes", "convention", "window", "threshold", "marks", "anomalous", "truth");
  if (!/\.(json|np[yz])$/i.test(file.name)) return readRateTable(file, options);
  const {
    estimate = [],
    estimates = [estimate],
    ...rest
  } = await readChecked(file, scoreFileSchema, NUMPY.test(file.name) ? await readArrays(file) : undefined);
  return { ...rest, estimates };
}

function figuresOf({ estimates, numbering, ...input }: ScoreInput): FileScore {
  const { truth, times, initial } = input;
  const batches = estimates.length;
  const name = (at: number) => (batches > 1 ? `estimates[${at}]` : "estimate");
  const estimate = meanRates(estimates.map((each, at) => checkedRates(each, name(at), estimates[0].length)));
  const metrics: Scores = {
    ...((truth || input.paths || initial?.truth) && scoreRates({ ...input, estimate })),
    ...(truth && batches > 1 && scoreRateBatches({ truth, estimates })),
  };
  return {
    metrics,
    details: detailsOf({ rates: estimate, initial: initial?.estimate, times }),
    settings: { states: estimate.length, ...(batches > 1 && { batches }), ...(numbering && { numbering }) },
  };
}

export async function scoreFile(file: DataFile, options: ScoreOptions): Promise<FileScore> {
  const input = await readScoreFile(file, options);
  return located(`${shownFile(file)}: `, () => {
    const figures = figuresOf(input);
    const known = Object.keys(figures.metrics);
    const chosen = (options.metrics ?? known).map((id) => {
      if (!known.includes(id)) throw new InputError(`for what this file holds, ${unknownName("metric", id, known)}`);
      return [id, figures.metrics[id]];
    });
    return { ...figures, metrics: Object.fromEntries(chosen) };
  });
}
