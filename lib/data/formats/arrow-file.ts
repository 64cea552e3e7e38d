import { CompressionType, compressionRegistry, DataType, Precision, tableFromIPC, type Vector } from "apache-arrow";
import { decompressZstd } from "hyparquet-compressors";
import lz4 from "lz4js";
import { MOST_BYTES } from "../limits.ts";
import type { Columnar, ColumnType } from "./columns.ts";

/** An Arrow file or stream. Feather is the former, and is compressed with LZ4 unless its writer is told otherwise. */
export function openArrow(bytes: Buffer): Columnar {
  if (bytes.toString("latin1", 0, 6) !== "ARROW1" && bytes.readInt32LE(0) !== -1)
    throw new Error("it is not an Arrow file, or a Feather file of version 2");
  registerCodecs();
  const table = tableFromIPC(bytes);
  return {
    names: table.schema.fields.map(({ name }) => name),
    types: table.schema.fields.map(({ type }) => typeOf(type)),
    rows: table.numRows,
    column: async (at) => table.batches.map((batch) => cellsOf(batch.getChildAt(at) as Vector)),
  };
}

/** The codecs count what they unpack, so each file gets new ones. */
function registerCodecs(): void {
  let unpacked = 0;
  const sizeOf = (frame: Uint8Array) => {
    // The format puts a buffer's unpacked length in the eight bytes before it.
    const size = Number(new DataView(frame.buffer, frame.byteOffset - 8).getBigUint64(0, true));
    unpacked += size;
    if (unpacked > MOST_BYTES) throw new Error("it unpacks to over the limit of 2 GiB");
    return size;
  };
  compressionRegistry.set(CompressionType.LZ4_FRAME, { decode: (frame) => lz4.decompress(frame, sizeOf(frame)) });
  compressionRegistry.set(CompressionType.ZSTD, {
    decode: (frame) => decompressZstd(frame, new Uint8Array(sizeOf(frame))),
  });
}

/** By Arrow's `TimeUnit`. */
const NANOS = [1_000_000_000n, 1_000_000n, 1000n, 1n];

function typeOf(type: DataType): ColumnType | undefined {
  if (DataType.isTimestamp(type)) return type.timezone ? "zoned" : "timestamp";
  if (DataType.isDate(type)) return "date";
  if (DataType.isTime(type)) return "clock";
  if (DataType.isDuration(type)) return "duration";
  if (DataType.isFloat(type) || DataType.isDecimal(type)) return "number";
  return DataType.isInt(type) ? "integer" : DataType.isBool(type) ? "boolean" : undefined;
}

/** The nanoseconds in a unit of each duration of a schema. */
export function durationUnits(schema: Buffer): Map<string, bigint> {
  const { fields } = tableFromIPC(new Uint8Array(schema)).schema;
  return new Map(fields.flatMap(({ name, type }) => (DataType.isDuration(type) ? [[name, NANOS[type.unit]]] : [])));
}

function cellsOf(vector: Vector): ArrayLike<unknown> {
  const { type } = vector;
  const plain = DataType.isInt(type) || (DataType.isFloat(type) && type.precision !== Precision.HALF);
  if (plain && vector.nullCount === 0) return vector.toArray();
  if (DataType.isTimestamp(type) || DataType.isTime(type) || DataType.isDuration(type)) {
    // The library's own getter would give milliseconds.
    const [{ values }] = vector.data;
    return Array.from({ length: vector.length }, (_, row) =>
      vector.isValid(row) ? BigInt(values[row]) * NANOS[type.unit] : null,
    );
  }
  if (DataType.isDate(type)) return Array.from(vector, (cell) => (cell === null ? null : BigInt(+cell) * NANOS[1]));
  // A decimal's digits come without their point.
  if (DataType.isDecimal(type))
    return Array.from(vector, (cell) => (cell === null ? null : Number(`${cell}e${-type.scale}`)));
  return Array.from(vector);
}
