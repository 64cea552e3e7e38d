import * as z from "zod";
import { type DataFile, shownFile } from "../../data/find/data-file.ts";
import { readJson } from "../../data/formats/json.ts";
import { InputError } from "../../system/errors.ts";

/** A JSON file, or the `content` of a file of another format, that must fit a schema. */
export async function readChecked<Value>(file: DataFile, schema: z.ZodType<Value>, content?: object): Promise<Value> {
  const result = schema.safeParse(content ?? (await readJson(file)));
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError([shownFile(file), z.core.toDotPath(path), message].filter(Boolean).join(": "));
}
