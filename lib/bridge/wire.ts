// The messages between Python and this process, on standard input and output. They are framed as a sandbox's are: a JSON
// header, in which an array is `{ $array: type, shape, at }`, and then the arrays' bytes. python/podium_bench/_wire.py is
// the other side. Both sides block while they wait, which is the quickest way to take turns.
import { closeSync, ftruncateSync, openSync, readSync, writeSync } from "node:fs";
import { bytesOf, type NdArray, type Values } from "../data/arrays.ts";
import { encodeFrame, PREFIX_BYTES, padded, sizeOf } from "../sandbox/frames.ts";

const TYPES = { real: Float64Array, whole: Int32Array, flag: Uint8Array };
/** A larger body gets memory of its own, so that one huge call does not hold it for good. */
const MOST_REUSED_BYTES = 2 ** 27;

type Placed = { $array: keyof typeof TYPES; shape: number[]; at: number };

/** Python has closed its end, so nobody is left to answer. */
function leave(): never {
  process.exit(0);
}

export function isArray(value: unknown): value is NdArray {
  return ArrayBuffer.isView((value as NdArray | undefined)?.data);
}

export function send(message: object): void {
  const arrays: Uint8Array[] = [];
  let bytes = 0;
  function place({ data, shape }: NdArray): Placed {
    const at = bytes;
    arrays.push(bytesOf(data));
    bytes += padded(data.byteLength);
    return { $array: data instanceof Float64Array ? "real" : data instanceof Int32Array ? "whole" : "flag", shape, at };
  }
  const header = JSON.stringify(message, (_, value) => {
    if (isArray(value)) return place(value);
    if (ArrayBuffer.isView(value)) return place({ data: value as Values, shape: [(value as Values).length] });
    // JSON has no NaN or infinity.
    return typeof value === "number" && !Number.isFinite(value)
      ? place({ data: Float64Array.of(value), shape: [] })
      : value;
  });
  const pieces = encodeFrame(JSON.parse(header), arrays);
  try {
    for (const piece of bytes < 2 ** 16 ? [Buffer.concat(pieces)] : pieces)
      for (let at = 0; at < piece.length; ) at += writeSync(1, piece, at);
  } catch {
    leave();
  }
}

/** A file in memory that holds each body from Python, in place of the pipe. Only Linux has one. */
const shared = process.argv[2] === undefined ? undefined : reopened(Number(process.argv[2]));

/** The file may hold labels. Unlike an inherited descriptor, one that Node opens never reaches a program. */
function reopened(inherited: number): number {
  const own = openSync(`/proc/self/fd/${inherited}`, "r+");
  closeSync(inherited);
  return own;
}

function fill(bytes: Uint8Array, file?: number): void {
  for (let at = 0; at < bytes.length; )
    at +=
      readSync(file ?? 0, bytes, at, Math.min(bytes.length - at, 2 ** 30), file === undefined ? null : at) || leave();
}

const prefix = Buffer.alloc(PREFIX_BYTES);
let reused = new ArrayBuffer(0);

/** The next message. If `isBrief` says so, its arrays last only until the next one, which spares mapping new memory. */
export function receive<Message>(isBrief?: (message: Message) => boolean): Message {
  fill(prefix);
  const [header, bytes] = [Buffer.allocUnsafe(prefix.readUInt32LE(0)), prefix.readUInt32LE(4)];
  fill(header);
  const text = header.toString();
  const reuses = bytes <= MOST_REUSED_BYTES && isBrief?.(JSON.parse(text));
  if (reuses && bytes > reused.byteLength) reused = new ArrayBuffer(bytes);
  const body = reuses ? reused : new ArrayBuffer(bytes);
  fill(new Uint8Array(body, 0, bytes), shared);
  if (shared !== undefined && bytes > MOST_REUSED_BYTES) ftruncateSync(shared);
  return JSON.parse(text, (_, value) => {
    if (!value?.$array) return value;
    const { $array, shape, at } = value as Placed;
    const data = new TYPES[$array](body, at, sizeOf(shape));
    return shape.length === 0 ? data[0] : { data, shape };
  });
}
