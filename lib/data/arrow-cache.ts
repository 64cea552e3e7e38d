import { readFileSync } from "node:fs";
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
import { cacheFolder } from "../paths.ts";
import { writeAtomic } from "../write.ts";
import type { Arrays } from "./arrays.ts";
import { digestArrays } from "./digest.ts";

// Parsed cases as Arrow files named by their digest: one row, a list column an array, its shape in the field.

const pathOf = (digest: string) => cacheFolder("arrays", `${digest}.arrow`);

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
  writeAtomic(pathOf(digest), tableToIPC(new Table(batch), "file"), { durable: false });
}

/** Undefined where the file is absent or damaged: the case is then parsed again. */
export function readArrays(digest: string): Arrays | undefined {
  try {
    const [{ schema, data }] = tableFromIPC(readFileSync(pathOf(digest))).batches;
    const arrays: Arrays = {};
    schema.fields.forEach(({ name, metadata }, at) => {
      const { values, length } = data.children[at].children[0];
      arrays[name] = { data: values.subarray(0, length), shape: JSON.parse(metadata.get("shape") as string) };
    });
    return digestArrays(arrays) === digest ? arrays : undefined;
  } catch {
    return undefined;
  }
}
