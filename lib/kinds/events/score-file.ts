import { type DataFile, shownFile } from "../../data/find/data-file.ts";
import { readJson } from "../../data/formats/json.ts";
import { readRoles, rowsByGroup, SEQUENCE_NAMES } from "../../data/roles.ts";
import { openTable } from "../../data/table.ts";
import type { EventConvention } from "../../metrics/events/catalog.ts";
import { gapProblem, isGap, isMark, MOST_MARKS, markProblem } from "../../metrics/events/forecast.ts";
import { type EventsInput, scoreEvents } from "../../metrics/events/score.ts";
import { InputError, located } from "../../system/errors.ts";
import type { FileScore } from "../kind.ts";
import { refuseOptions, type ScoreOptions } from "../score-options.ts";

const NUMBERS = {
  "true-dt": ["true_dt", "truth_dt", "true_gap", "dt", "gap"],
  "true-mark": ["true_mark", "truth_mark", "true_type", "mark"],
  "predicted-dt": ["predicted_dt", "pred_dt", "predicted_gap", "pred_gap"],
  "predicted-mark": ["predicted_mark", "pred_mark", "predicted_type", "pred_type"],
};

type Rows = Pick<EventsInput, "numMarks" | "truth" | "predicted">;

/** A row an event, in order within each sequence. */
async function readTable(file: DataFile, options: ScoreOptions): Promise<Rows> {
  const { columns: own, marks: numMarks, convention } = options;
  if (numMarks === undefined)
    throw new InputError("say how many marks there are with --marks: rmse-e also counts those that never occur");
  const table = await openTable(file, options);
  const read = await readRoles(table, { numbers: NUMBERS, texts: { sequence: SEQUENCE_NAMES }, own });
  const { place, texts } = read;
  const numbers = Object.values(read.numbers);
  numbers.forEach((values, at) => {
    const row = values.findIndex((value) => !(at % 2 ? isMark(value, numMarks) : isGap(value)));
    if (row < 0) return;
    const problem = at % 2 ? markProblem(values[row], numMarks) : gapProblem(values[row]);
    throw new InputError(`${place(row)}  "${table.names[read.columns[Object.keys(NUMBERS)[at]][0]]}" ${problem}`);
  });
  const sequences = rowsByGroup(read, texts.sequence, "sequence");
  const ragged = sequences.find(({ length }) => length !== sequences[0].length);
  if (ragged && convention !== "next-event") {
    throw new InputError(
      `${place(ragged[0])}  sequence "${texts.sequence[ragged[0]]}" has ${ragged.length} events and the first has ${sequences[0].length}; cut each to the horizon, or use --convention next-event`,
    );
  }
  const [dt, marks, predictedDt, predictedMarks] = numbers.map((values) =>
    sequences.map((rows) => rows.map((row) => values[row])),
  );
  return { numMarks, truth: { dt, marks }, predicted: { dt: predictedDt, marks: predictedMarks } };
}

/** The library's argument. The reference vectors spell its `truth` as `true`. */
async function readObject(file: DataFile, { marks }: ScoreOptions): Promise<Rows> {
  const given = (await readJson(file)) as (Rows & { true: Rows["truth"] }) | null;
  if (!given?.predicted)
    throw new InputError(`${shownFile(file)}: expected an object of numMarks, truth and predicted`);
  return { numMarks: marks ?? given.numMarks, truth: given.truth ?? given.true, predicted: given.predicted };
}

export async function readScoreFile(file: DataFile, options: ScoreOptions): Promise<EventsInput> {
  refuseOptions(options, "events", "window", "threshold", "anomalous", "truth");
  if (options.marks !== undefined && !isMark(options.marks - 1, MOST_MARKS))
    throw new InputError(`--marks must be a whole number from 1 to ${MOST_MARKS}`);
  const rows = await (/\.json$/i.test(file.name) ? readObject : readTable)(file, options);
  return { ...rows, convention: (options.convention ?? "long-horizon") as EventConvention, metrics: options.metrics };
}

export async function scoreFile(file: DataFile, options: ScoreOptions): Promise<FileScore> {
  const input = await readScoreFile(file, options);
  return located(`${shownFile(file)}: `, () => {
    const metrics = scoreEvents(input);
    const { convention = "", numMarks, truth } = input;
    const settings = { convention, marks: numMarks, sequences: truth.dt.length };
    return { metrics, settings: convention === "next-event" ? settings : { ...settings, horizon: truth.dt[0].length } };
  });
}
