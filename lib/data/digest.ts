import { createHash } from "node:crypto";
import { type Arrays, bytesOf } from "./arrays.ts";

const LENGTH = 32;

function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A hash of plain data, whatever the order of its keys. */
export function digestOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value, sortKeys)).digest("hex").slice(0, LENGTH);
}

/** A hash of parsed values, so the same data has one digest in a zip, a folder or another format. */
export function digestArrays(arrays: Arrays): string {
  const hash = createHash("sha256");
  for (const name of Object.keys(arrays).sort()) {
    const { data, shape } = arrays[name];
    hash.update(JSON.stringify([name, data.BYTES_PER_ELEMENT, shape])).update(bytesOf(data));
  }
  return hash.digest("hex").slice(0, LENGTH);
}
