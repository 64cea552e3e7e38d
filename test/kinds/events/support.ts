import { createFinder } from "../../../lib/data/find/finder.ts";
import { events } from "../../../lib/kinds/events/index.ts";
import { folderWith } from "../../support.ts";

export const protocolOf = (given = {}) => events.protocol.parse({ horizon: 2, ...given });

/** The cases of one dataset whose files are these. */
export function casesOf(files, dataset, protocol = {}) {
  const parsed = events.dataset.parse(dataset.format === "generated" ? dataset : { name: "mine", ...dataset });
  return events.listCases(parsed, protocolOf(protocol), createFinder(folderWith(files)));
}

/** One file as both the train and the test split. */
export async function loadFile(name, content, dataset = {}, protocol = {}) {
  const splits = { format: "splits", train: { path: name }, test: { path: name }, ...dataset };
  const [only] = await casesOf({ [name]: content }, splits, protocol);
  return (await events.load(only)).data;
}

/** Sequences of [time, mark] pairs in EasyTPP's JSON layout. */
export function jsonRows(sequences, marks = 3) {
  return sequences.map((pairs) => ({
    dim_process: marks,
    seq_len: pairs.length,
    time_since_start: pairs.map(([time]) => time),
    time_since_last_event: pairs.map(([time], at) => time - (pairs[at - 1]?.[0] ?? time)),
    type_event: pairs.map(([, mark]) => mark),
  }));
}

export const csvOf = (sequences) =>
  `sequence,time,mark\n${sequences.flatMap((pairs, at) => pairs.map((pair) => `s${at},${pair}\n`)).join("")}`;

/** "0:1 2:0" is mark 1 at time 0, then mark 0 at time 2. */
export const sequencesOf = (...texts) =>
  texts.map((text) => text.split(" ").map((pair) => pair.split(":").map(Number)));
