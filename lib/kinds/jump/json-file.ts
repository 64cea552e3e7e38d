import * as z from "zod";
import { type DataFile, readBytes, shownFile } from "../../data/files.ts";
import { InputError } from "../../errors.ts";

/** A JSON file that must fit a schema. */
export async function readChecked<Value>(file: DataFile, schema: z.ZodType<Value>): Promise<Value> {
  const text = new TextDecoder().decode(await readBytes(file));
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    if (!(error instanceof z.ZodError)) throw new InputError(`${shownFile(file)}: ${(error as Error).message}`);
    const [{ path, message }] = error.issues;
    throw new InputError([shownFile(file), z.core.toDotPath(path), message].filter(Boolean).join(": "));
  }
}
