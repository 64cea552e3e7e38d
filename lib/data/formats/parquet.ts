import { type ColumnData, parquetMetadata, parquetRead, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { MOST_BYTES } from "../limits.ts";
import type { Columnar } from "./columns.ts";

export function openParquet(bytes: Buffer): Columnar {
  const file = (bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes)).buffer as ArrayBuffer;
  const metadata = parquetMetadata(file);
  const chunks = metadata.row_groups.flatMap(({ columns }) => columns);
  if (chunks.reduce((sum, { meta_data }) => sum + Number(meta_data?.total_uncompressed_size ?? 0), 0) > MOST_BYTES)
    throw new Error("it unpacks to over the limit of 2 GiB");
  const names = parquetSchema(metadata).children.map(({ element }) => element.name);
  return {
    names,
    rows: Number(metadata.num_rows),
    async column(at) {
      // Pages as they are decoded, since rows would cost an object each.
      const pages: ColumnData[] = [];
      await parquetRead({ file, metadata, compressors, columns: [names[at]], onChunk: (page) => pages.push(page) });
      return pages.sort((a, b) => a.rowStart - b.rowStart).map(({ columnData }) => columnData);
    },
  };
}
