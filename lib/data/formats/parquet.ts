import {
  type ColumnData,
  type FileMetaData,
  parquetMetadata,
  parquetRead,
  parquetSchema,
  type SchemaElement,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { MOST_BYTES } from "../limits.ts";
import type { Columnar, ColumnType } from "./columns.ts";
import { DAY_NANOS } from "./instants.ts";

const NANOS = { MILLIS: 1_000_000n, MICROS: 1000n, NANOS: 1n };
const times = (nanos: bigint) => (cell: unknown) => (cell == null ? null : BigInt(cell as bigint) * nanos);
/** The library's own would make dates, which stop at milliseconds. */
const parsers = {
  timestampFromMilliseconds: times(NANOS.MILLIS),
  timestampFromMicroseconds: times(NANOS.MICROS),
  timestampFromNanoseconds: times(NANOS.NANOS),
  dateFromDays: times(DAY_NANOS),
};

function typeOf({
  type,
  converted_type: converted = undefined,
  logical_type: logical,
}: SchemaElement): ColumnType | undefined {
  if (logical?.type === "TIMESTAMP") return logical.isAdjustedToUTC ? "zoned" : "timestamp";
  if (type === "INT96" || converted?.startsWith("TIMESTAMP")) return "timestamp";
  if (logical?.type === "TIME") return "clock";
  if (converted === "DATE") return "date";
  if (converted === "DECIMAL" || logical?.type === "FLOAT16" || type === "FLOAT" || type === "DOUBLE") return "number";
  return type === "BOOLEAN" ? "boolean" : type === "INT32" || type === "INT64" ? "integer" : undefined;
}

/** Parquet has no type for a duration, so pandas and Polars give its unit in an Arrow schema beside the data. */
async function durationUnits({ key_value_metadata: pairs }: FileMetaData): Promise<Map<string, bigint>> {
  const schema = pairs?.find(({ key }) => key === "ARROW:schema")?.value;
  return schema ? (await import("./arrow-file.ts")).durationUnits(Buffer.from(schema, "base64")) : new Map();
}

export async function openParquet(bytes: Buffer): Promise<Columnar> {
  const file = (bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes)).buffer as ArrayBuffer;
  const metadata = parquetMetadata(file);
  const chunks = metadata.row_groups.flatMap(({ columns }) => columns);
  if (chunks.reduce((sum, { meta_data }) => sum + Number(meta_data?.total_uncompressed_size ?? 0), 0) > MOST_BYTES)
    throw new Error("it unpacks to over the limit of 2 GiB");
  const elements = parquetSchema(metadata).children.map(({ element }) => element);
  const durations = elements.some((each) => each.type === "INT64" && !each.logical_type)
    ? await durationUnits(metadata)
    : undefined;
  return {
    names: elements.map(({ name }) => name),
    types: elements.map((element) => (durations?.has(element.name) ? "duration" : typeOf(element))),
    rows: Number(metadata.num_rows),
    async column(at) {
      const { name, logical_type: logical } = elements[at];
      // Pages as they are decoded, since rows would cost an object each.
      const pages: ColumnData[] = [];
      await parquetRead({ file, metadata, compressors, parsers, columns: [name], onChunk: (page) => pages.push(page) });
      const unit = logical?.type === "TIME" ? NANOS[logical.unit] : durations?.get(name);
      return pages
        .sort((a, b) => a.rowStart - b.rowStart)
        .map(({ columnData }) => (unit ? Array.from(columnData as unknown[], times(unit)) : columnData));
    },
  };
}
