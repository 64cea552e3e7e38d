import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import {
  Field,
  List,
  makeData,
  makeVector,
  RecordBatch,
  Schema,
  Struct,
  Table,
  tableFromIPC,
  tableToIPC,
} from "apache-arrow";
import { cacheFolder } from "../../system/paths.ts";
import type { Arrays } from "../arrays.ts";
import { readStored, writeCached, writeStored } from "./store.ts";

// Parsed cases as Arrow files named by their digest: one row, a list column an array, its shape in the field.

const nameOf = (digest: string) => `${digest}.arrow`;

export function writeArrays(digest: string, arrays: Arrays): void {
  const children = Object.values(arrays).map(({ data }) => {
    const [child] = makeVector(data as Float64Array).data;
    const type = new List(new Field("item", child.type));
    return makeData({ type, length: 1, valueOffsets: Int32Array.of(0, data.length), child });
  });
  const fields = Object.entries(arrays).map(
    ([name, { shape }], at) => new Field(name, children[at].type, false, new Map([["shape", JSON.stringify(shape)]])),
  );
  const batch = new RecordBatch(new Schema(fields), makeData({ type: new Struct(fields), length: 1, children }));
  const bytes = tableToIPC(new Table(batch), "file");
  writeCached("arrays", nameOf(digest), bytes);
  writeStored("checksums", digest, crc32(bytes));
}

/** Undefined where the file is absent or damaged: the case is then parsed again. */
export function readArrays(digest: string): Arrays | undefined {
  try {
    const bytes = readFileSync(cacheFolder("arrays", nameOf(digest)));
    // Checked before it is parsed: one wrong bit in a count can keep Arrow's reader busy for minutes.
    if (crc32(bytes) !== readStored("checksums", digest)) return undefined;
    const [{ schema, data }] = tableFromIPC(bytes).batches;
    const arrays: Arrays = {};
    schema.fields.forEach(({ name, metadata }, at) => {
      const { values, length } = data.children[at].children[0];
      arrays[name] = { data: values.subarray(0, length), shape: JSON.parse(metadata.get("shape") as string) };
    });
    return arrays;
  } catch {
    return undefined;
  }
}
