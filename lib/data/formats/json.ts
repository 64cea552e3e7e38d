import { InputError } from "../../system/errors.ts";
import { type DataFile, shownFile } from "../find/data-file.ts";
import { readBytes } from "../find/files.ts";
import { asUtf8 } from "./text.ts";

export function isJson({ name }: DataFile): boolean {
  return /\.(jsonl?|ndjson)$/i.test(name);
}

/** The value of a JSON file, or the list of the values of JSON Lines, which are often named `.json` too. */
export async function readJson(file: DataFile, encoding?: string): Promise<unknown> {
  let place = shownFile(file);
  const bytes = asUtf8(place, await readBytes(file), encoding);
  try {
    const text = new TextDecoder().decode(bytes);
    // In one JSON value, no object follows another without a comma.
    if (/\.json$/i.test(file.name) && !/^\s*\{[^\r\n]*\}[ \t]*[\r\n]\s*\{/.test(text)) return JSON.parse(text);
    return text.split(/\r\n?|\n/).flatMap((line, at) => {
      place = `${shownFile(file)}:${at + 1}`;
      return line.trim() ? [JSON.parse(line)] : [];
    });
  } catch (error) {
    throw new InputError(`${place}: not valid JSON: ${(error as Error).message}`);
  }
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A row for each item of an object's lists, beside its other values and its own position as the `sequence`. */
function rowsOf(file: string, record: Record<string, unknown>, sequence: number): Record<string, unknown>[] {
  const lists = Object.entries(record).filter((entry): entry is [string, unknown[]] => Array.isArray(entry[1]));
  if (lists.some(([, { length }]) => length !== lists[0][1].length))
    throw new InputError(`${file}: the lists of object ${sequence}, counted from 0, differ in length`);
  return lists[0][1].map((_, at) => ({
    sequence,
    ...record,
    ...Object.fromEntries(lists.map(([name, list]) => [name, list[at]])),
  }));
}

/** The columns of JSON with an object a row, an object of lists a sequence, or one object with a list a column. */
export function jsonColumns(file: string, json: unknown): [string, unknown[]][] {
  if (isRecord(json) && Object.values(json).every(Array.isArray)) return Object.entries(json) as [string, unknown[]][];
  if (!Array.isArray(json) || !json.every(isRecord))
    throw new InputError(`${file}: a table in JSON has an object for each row, or a list for each column`);
  const names = new Set<string>();
  // A single list, such as of tags, is only one more cell.
  const isSequence = (row: object) => Object.values(row).filter(Array.isArray).length > 1;
  const rows = json.every(isSequence) ? json.flatMap((row, at) => rowsOf(file, row, at)) : json;
  for (const row of rows) for (const name in row) names.add(name);
  return [...names].map((name) => [name, rows.map((row) => (Object.hasOwn(row, name) ? row[name] : null))]);
}
