import pickleparser from "pickleparser";
import { InputError } from "../../system/errors.ts";

const { BufferReader, Parser } = pickleparser;

/** Python 2 keeps bytes in its strings, which only Latin-1 gives back unchanged. */
class Latin1Reader extends BufferReader {
  override string(size: number, encoding: "ascii" | "utf-8"): string {
    const { buffer, byteOffset } = this.bytes(size);
    return Buffer.from(buffer, byteOffset, size).toString(encoding === "ascii" ? "latin1" : "utf8");
  }
}

export interface DataType {
  code: string;
  little: boolean;
  __setstate__(state: unknown[]): void;
}

const SCALARS = new Map<string, (bytes: DataView, little: boolean) => number>([
  ["f4", (bytes, little) => bytes.getFloat32(0, little)],
  ["f8", (bytes, little) => bytes.getFloat64(0, little)],
  ["i1", (bytes) => bytes.getInt8(0)],
  ["u1", (bytes) => bytes.getUint8(0)],
  ["i2", (bytes, little) => bytes.getInt16(0, little)],
  ["u2", (bytes, little) => bytes.getUint16(0, little)],
  ["i4", (bytes, little) => bytes.getInt32(0, little)],
  ["u4", (bytes, little) => bytes.getUint32(0, little)],
  ["i8", (bytes, little) => Number(bytes.getBigInt64(0, little))],
  ["u8", (bytes, little) => Number(bytes.getBigUint64(0, little))],
]);
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

function dataType(code: string): DataType {
  return {
    code,
    little: true,
    __setstate__([, order]) {
      this.little = order !== ">";
    },
  };
}

/** Protocol 0 writes bytes with Python's escapes, which the parser leaves in. */
function unescaped(text: string): string {
  return text.replace(/\\(?:x(\w{2})|u(\w{4})|(.))/g, (_, byte, unit, letter) =>
    letter ? (ESCAPES[letter] ?? letter) : String.fromCharCode(Number.parseInt(byte ?? unit, 16)),
  );
}

function scalar({ code, little }: DataType, raw: Uint8Array | string): number {
  const read = SCALARS.get(code);
  const size = Number(code.slice(1));
  const bytes = typeof raw === "string" ? Buffer.from(raw.length > size ? unescaped(raw) : raw, "latin1") : raw;
  if (!read || bytes.length !== size) throw new Error(`it holds a NumPy scalar of type ${code}, which is not read`);
  return read(new DataView(bytes.buffer, bytes.byteOffset, size), little);
}

type Names = Map<string, (...args: never[]) => unknown>;

/** All that a pickle may name. Each is a function of ours that only makes a value. */
const NAMES: Names = new Map<string, (...args: never[]) => unknown>([
  ["numpy.dtype", dataType],
  ["numpy.core.multiarray.scalar", scalar],
  ["numpy._core.multiarray.scalar", scalar],
  ["_codecs.encode", (text: string) => text],
]);

function resolveAmong(names: Names, module: string, name: string): (...args: never[]) => unknown {
  const make = names.get(`${module}.${name}`);
  if (!make)
    throw new Error(`it asks for ${module}.${name}, and only dicts, lists, numbers and NumPy scalars are read`);
  // A pickle can set properties on what it is given, so it gets a copy.
  return (...args) => make(...args);
}

/** A pickle's dicts, lists and numbers, and what the functions in `more` make. Nothing in it is executed. */
export function parsePickle(file: string, bytes: Uint8Array, more: Names = new Map()): unknown {
  const names = new Map([...NAMES, ...more]);
  const resolve = (module: string, name: string) => resolveAmong(names, module, name);
  try {
    return new Parser({ nameResolver: { resolve } }).read(new Latin1Reader(bytes));
  } catch (error) {
    throw new InputError(`${file}: not a pickle of plain data: ${(error as Error).message}`);
  }
}
