import * as z from "zod";
import type { Column } from "../../data/formats/columns.ts";
import { instantWriter, nanosOf } from "../../data/formats/instants.ts";
import type { Times } from "../../data/times.ts";
import { LONGEST_HORIZON } from "../../metrics/events/forecast.ts";
import type { Applier } from "../apply.ts";
import { InvalidOutput } from "../contract.ts";
import { type EventTable, readEventTable, SECONDS } from "./own-table.ts";
import { fromPrediction, predict } from "./protocol.ts";
import { joined, parted, readRange, sliceEvents, timesOf, toArrays } from "./sequences.ts";
import { protocolSchema, sequencesShape } from "./spec.ts";

const [SEQUENCES_DRAWN, HISTORY_DRAWN, SEQUENCES_LISTED] = [3, 30, 10];
/** In seconds since 1970: the end of what Parquet and Arrow can store in nanoseconds. */
const LAST_DATE = 2 ** 63 / 1e9;

const keys = z.strictObject({
  ...sequencesShape,
  horizon: z.int().min(1).max(LONGEST_HORIZON).default(10),
  context: protocolSchema.shape.context,
  limit: protocolSchema.shape.limit,
});

/** Times on the scale of the table's own, as dates where it has dates. */
function timeColumn(name: string, { dates, origin, clock, zoned }: Times, times: Float64Array): Column {
  if (!dates) return { name, type: "number", cells: times.map((time) => origin + time) };
  if (times.some((time) => origin + time >= LAST_DATE))
    throw new InvalidOutput("predicted a date after the year 2262 for {case}");
  const type = clock ? "clock" : zoned ? "zoned" : "timestamp";
  const stored = Array.from(times, (time) => nanosOf(time, origin));
  return { name, type, stored, cells: stored.map(instantWriter(type)) };
}

/** A column of the table at these rows. */
function columnAt({ roles }: EventTable, role: string, rows: number[]): Column[] {
  return roles.columns[role].map((at) => {
    const { cells, stored, ...column } = roles.copies.get(at) as Column;
    return { ...column, cells: rows.map((row) => cells[row]), stored: stored && rows.map((row) => stored[row]) };
  });
}

/** The next events of each sequence. The first sequences are also the context. */
export const applier: Applier<z.infer<typeof keys>> = {
  keys,
  async prepare(table, { horizon, context, limit, ...reading }) {
    const events = await readEventTable(table, reading, true);
    const { roles, rows, names, numMarks, lengths, notes = [] } = events;
    // A forecast goes on from the end, so a limit keeps the last events.
    const lastOf = (index: number, length: number) => {
      const kept = sliceEvents(events.read(index, lengths[index]), -length);
      kept.gaps[0] = 0;
      return kept;
    };
    const histories = readRange({ ...events, read: lastOf }, 0, Infinity, limit);
    const future = { gaps: new Float64Array(horizon), marks: new Int32Array(horizon) };
    const data = toArrays({
      numMarks,
      context: histories.slice(0, context),
      targets: histories.map((history) => joined([history, future])),
    });
    return async (call) => {
      const prediction = await predict(data, { horizon, context, gaps: "timestamps" }, call);
      const predicted = fromPrediction(prediction);
      const forecasts = parted(
        predicted,
        lengths.map(() => horizon),
      );
      const time = roles.time as Times;
      const lastRows = rows.flatMap((own) => Array<number>(horizon).fill(own[own.length - 1]));
      const ahead = forecasts.flatMap(({ gaps }) => [...timesOf(gaps)]);
      const times = Float64Array.from(
        lastRows,
        (row, at) => time.values[row] + ahead[at] * SECONDS[reading.unit ?? "seconds"],
      );
      const mark = roles.copies.get(roles.columns.mark[0]) as Column;
      const typed = mark.type === "integer" || mark.type === "number" ? mark.type : undefined;
      const columns = [
        ...columnAt(events, "sequence", lastRows),
        { name: "step", type: "integer" as const, cells: Int32Array.from(lastRows, (_, at) => (at % horizon) + 1) },
        timeColumn(table.names[roles.columns.time[roles.columns.time.length - 1]], time, times),
        {
          name: mark.name,
          type: names ? typed : "integer",
          cells: names ? Array.from(predicted.marks, (at) => (typed ? +names[at] : names[at])) : predicted.marks,
        },
      ] satisfies Column[];
      const [backward] = prediction.backward.data;
      const next = (at: number) =>
        Object.fromEntries(
          columns.filter(({ name }) => name !== "step").map(({ name, cells }) => [name, String(cells[at * horizon])]),
        );
      return {
        columns,
        decimal: roles.decimal,
        findings: { "next events": rows.slice(0, SEQUENCES_LISTED).map((_, at) => next(at)) },
        notes: [...notes, ...(backward ? [`times predicted before the last event were moved to it: ${backward}`] : [])],
        picture: () =>
          histories.slice(0, SEQUENCES_DRAWN).map((history, at) => {
            const shown = sliceEvents(history, -HISTORY_DRAWN);
            const [all, known] = [timesOf(joined([shown, forecasts[at]]).gaps), shown.gaps.length];
            const numbering = names
              ?.map((name, number) => `${number} = ${name}`)
              .slice(0, 20)
              .join(", ");
            return {
              type: "events",
              title: `Sequence ${roles.texts.sequence?.[rows[at][0]] ?? 1}${numbering ? `, with the marks ${numbering}` : ""}`,
              tracks: [
                { name: "recorded", times: all.subarray(0, known), marks: shown.marks },
                { name: "predicted", times: all.subarray(known), marks: forecasts[at].marks },
              ],
            };
          }),
      };
    };
  },
};
