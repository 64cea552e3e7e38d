import * as z from "zod";
import { type NdArray, sliceRows } from "../../data/arrays.ts";
import type { Column } from "../../data/formats/columns.ts";
import { plainName } from "../../data/table.ts";
import { significant } from "../../system/figures.ts";
import type { Applier } from "../apply.ts";
import type { Panel } from "../kind.ts";
import { checkedScores } from "./protocol.ts";
import { readSeries } from "./read-series.ts";
import { trainingPart } from "./series.ts";
import { seriesShape } from "./spec.ts";
import { topStretches } from "./stretches.ts";

const MOST_CHANNELS_DRAWN = 6;

const keys = z.strictObject({
  ...seriesShape,
  label: z.string().optional(),
  top: z.int().min(1).max(1000).default(10),
});

/** A score for each row, training rows included, beside the row's time. */
export const applier: Applier<z.infer<typeof keys>> = {
  keys,
  rowByRow: true,
  async prepare(table, { label, top, ...own }, partner) {
    const training = typeof own.train === "object" ? await partner(own.train) : undefined;
    // A task's columns of labels need not be in new data.
    const ignore = [
      ...(own.ignore ?? []),
      ...table.names.filter((name) => label !== undefined && plainName(name) === plainName(label)),
    ];
    const { read, steps, data, notes = [] } = await readSeries(table, { ...own, ignore, copy: true }, training);
    const series = { values: data.values as NdArray<Float64Array>, train: data.train.data[0] };
    const { length } = steps.channels[0];
    const test = sliceRows(series.values, training ? series.train : 0);
    const rowOf = (step: number) => steps.rows?.[step] ?? step;
    const timeOf = (step: number) => read.timeAt?.(rowOf(step)) ?? rowOf(step);
    return async (call) => {
      const scores = checkedScores((await call(trainingPart(series), test))[0], length).data;
      const cells = new Float64Array(read.rows).fill(Number.NaN);
      for (let step = 0; step < length; step++) cells[rowOf(step)] = scores[step];
      const stretches = topStretches(scores, top);
      const bands = stretches.map(({ from, to }): [number, number] => [from, to]).sort(([a], [b]) => a - b);
      const panel = (title: string, values: Float64Array): Panel => ({
        type: "lines",
        title,
        lines: [{ name: title, values }],
        bands,
      });
      return {
        columns: [
          ...read.columns.time.map((at) => read.copies.get(at) as Column),
          { name: "score", type: "number", cells },
        ],
        decimal: read.decimal,
        findings: {
          stretches: stretches.map(({ from, to, peak }) => ({
            ...{ first: timeOf(from), last: timeOf(to - 1), rows: to - from },
            ...{ peak: timeOf(peak), score: significant(scores[peak], 6) },
          })),
        },
        notes,
        picture: () => [
          panel("Scores, with the top stretches shaded", scores),
          ...steps.channels.slice(0, MOST_CHANNELS_DRAWN).map((values, at) => panel(steps.names[at], values)),
        ],
      };
    };
  },
};
