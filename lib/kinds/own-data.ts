// What the kinds do alike with a user's own tables.
import * as z from "zod";
import { type Source, sourceShape } from "../data/find/source.ts";
import type { Roles } from "../data/roles.ts";
import { InputError } from "../system/errors.ts";

/** A dataset's keys that say how to read a file, without those that say which files it has. */
export function withoutSource<Dataset extends Source>(
  dataset: Dataset,
): Omit<Dataset, keyof Source | "skip" | "family"> {
  const left = [...Object.keys(sourceShape), "skip", "family"];
  return Object.fromEntries(Object.entries(dataset).filter(([key]) => !left.includes(key))) as Dataset;
}

/** How much of a series is for training. */
export const trainSize = z.union(
  [
    z
      .number()
      .min(0)
      .refine((train) => train < 1 || Number.isInteger(train), "must be a share below 1 or a whole number of steps"),
    z.string().regex(/\d\D+\d/, "must be a number, a date such as 2024-01-31, or for anomalies { path: FILE }"),
  ],
  { error: "must be a number of steps, a share below 1, or a date" },
);

/** The length of a training part that is given as a number of steps, or as a share below 1. */
export function trainingSteps(train: number, steps: number): number {
  // The allowance keeps 0.29 of 100 steps at 29.
  return train < 1 ? Math.floor(train * steps + 1e-9) : train;
}

/** The first time after the training part, on the scale of a table's times. */
export async function trainingEnd(
  { file, time }: Pick<Roles<never, never>, "file" | "time">,
  date: string,
  dates?: string,
): Promise<number> {
  if (!time?.dates)
    throw new InputError(`${file}: "train" is the date ${date}, but no column has dates; name it with "time" (--time)`);
  return (await import("../data/times.ts")).timesLike(time, [date], () => `${file}, "train":`, dates)[0];
}
