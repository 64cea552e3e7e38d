import * as z from "zod";
import { type DataFile, shownFile } from "../../data/find/data-file.ts";
import { isJson } from "../../data/formats/json.ts";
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

export async function readScoreFile(file: DataFile, options: ScoreOptions): Promise<ScoreInput> {
  refuseOptions(options, "jump processes", "convention", "window", "threshold", "marks");
  if (!isJson(file)) return readRateTable(file, options.columns);
  const { estimate = [], estimates = [estimate], ...rest } = await readChecked(file, scoreFileSchema);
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
