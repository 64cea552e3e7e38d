// Columns as Parquet and Arrow, each with the type that it was read with.
import * as arrow from "apache-arrow";
import { parquetWriteBuffer } from "hyparquet-writer";
import { textOf } from "./columnar.ts";
import type { Column, ColumnType } from "./columns.ts";
import { DAY_NANOS } from "./instants.ts";

type SchemaElement = NonNullable<Parameters<typeof parquetWriteBuffer>[0]["schema"]>[number];

const instant = (type: "TIMESTAMP" | "TIME", isAdjustedToUTC = false) =>
  ({ type: "INT64", logical_type: { type, isAdjustedToUTC, unit: "NANOS" } }) as const;

const TYPES: Record<ColumnType | "text", [Omit<SchemaElement, "name">, arrow.DataType]> = {
  text: [{ type: "BYTE_ARRAY", converted_type: "UTF8" }, new arrow.Utf8()],
  number: [{ type: "DOUBLE" }, new arrow.Float64()],
  integer: [{ type: "INT64" }, new arrow.Int64()],
  boolean: [{ type: "BOOLEAN" }, new arrow.Bool()],
  timestamp: [instant("TIMESTAMP"), new arrow.TimestampNanosecond()],
  zoned: [instant("TIMESTAMP", true), new arrow.TimestampNanosecond("UTC")],
  date: [{ type: "INT32", converted_type: "DATE" }, new arrow.DateDay()],
  clock: [instant("TIME"), new arrow.TimeNanosecond()],
  duration: [{ type: "INT64" }, new arrow.DurationNanosecond()],
};

/** As both formats store them: a gap is null, or NaN among reals. */
function storedOf({ cells, type, stored = cells }: Column): unknown[] | Float64Array {
  if (type === "number")
    return stored instanceof Float64Array
      ? stored
      : new Float64Array(stored.length).map((_, row) => Number(stored[row] ?? Number.NaN));
  if (Array.isArray(stored) && stored !== cells && type !== "date") return stored;
  const convert = !type
    ? textOf
    : type === "boolean"
      ? Boolean
      : type === "date"
        ? (nanos: unknown) => Number((nanos as bigint) / DAY_NANOS)
        : BigInt;
  return Array.from(stored, (cell) => (cell == null ? null : convert(cell as never)));
}

function vectorOf(column: Column): arrow.Vector {
  const [cells, [, type]] = [storedOf(column), TYPES[column.type ?? "text"]];
  if (cells instanceof Float64Array) return arrow.makeVector(cells);
  if (!column.type || column.type === "boolean") return arrow.vectorFromArray(cells, type);
  // Arrow's builders take times as milliseconds, so these are built as whole numbers and then given their type.
  const [data] = arrow.vectorFromArray(cells, column.type === "date" ? new arrow.Int32() : new arrow.Int64()).data;
  return arrow.makeVector(data.clone(type));
}

export function arrowBytes(columns: Column[], format: "file" | "stream"): Uint8Array {
  const children = columns.map((column) => vectorOf(column).data[0]);
  const fields = columns.map(({ name }, at) => new arrow.Field(name, children[at].type, true));
  const data = arrow.makeData({ type: new arrow.Struct(fields), length: columns[0].cells.length, children });
  return arrow.tableToIPC(new arrow.Table(new arrow.RecordBatch(new arrow.Schema(fields), data)), format);
}

export function parquetBytes(columns: Column[]): Uint8Array {
  const elements = columns.map(
    ({ name, type = "text" as const }): SchemaElement => ({ name, repetition_type: "OPTIONAL", ...TYPES[type][0] }),
  );
  // Only this schema tells pandas that a column of whole numbers holds durations.
  const fields = columns.map(({ name, type = "text" as const }) => new arrow.Field(name, TYPES[type][1], true));
  const schema = Buffer.from(arrow.tableToIPC(new arrow.Table(new arrow.Schema(fields)), "stream"));
  const written = parquetWriteBuffer({
    columnData: columns.map((column) => ({ name: column.name, data: storedOf(column), encoding: "PLAIN" })),
    schema: [{ name: "root", num_children: columns.length }, ...elements],
    kvMetadata: [{ key: "ARROW:schema", value: schema.toString("base64") }],
    statistics: false,
    // Snappy in JavaScript would take longer than all the rest, and gains little on measurements.
    codec: "UNCOMPRESSED",
  });
  return new Uint8Array(written);
}
