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

/** The columns of JSON with an object a row, or of one object with a list a column. */
export function jsonColumns(file: string, json: unknown): [string, unknown[]][] {
  if (isRecord(json) && Object.values(json).every(Array.isArray)) return Object.entries(json) as [string, unknown[]][];
  if (!Array.isArray(json) || !json.every(isRecord))
    throw new InputError(`${file}: a table in JSON has an object for each row, or a list for each column`);
  const names = new Set<string>();
  for (const row of json) for (const name in row) names.add(name);
  return [...names].map((name) => [name, json.map((row) => (Object.hasOwn(row, name) ? row[name] : null))]);
}
