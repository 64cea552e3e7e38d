import { InputError } from "../../system/errors.ts";
import { type DataFile, shownFile } from "../find/data-file.ts";
import { readBytes } from "../find/files.ts";

export function isJson({ name }: DataFile): boolean {
  return /\.jsonl?$/i.test(name);
}

/** The value of a `.json` file, or the list of the values on the lines of a `.jsonl` file. */
export async function readJson(file: DataFile): Promise<unknown> {
  const bytes = await readBytes(file);
  let place = shownFile(file);
  try {
    const text = new TextDecoder().decode(bytes);
    if (!/\.jsonl$/i.test(file.name)) return JSON.parse(text);
    return text.split("\n").flatMap((line, at) => {
      place = `${shownFile(file)}:${at + 1}`;
      return line.trim() ? [JSON.parse(line)] : [];
    });
  } catch (error) {
    throw new InputError(`${place}: not valid JSON: ${(error as Error).message}`);
  }
}
