import { InputError } from "../errors.ts";
import { NumberReader } from "./cells.ts";
import type { Columns, Selection, Table } from "./table.ts";

interface Columnar {
  names: string[];
  rows: number;
  column(at: number): Promise<Iterable<unknown>>;
}

/** A Parquet or Arrow file as a table. */
export async function openColumnar(file: string, bytes: Buffer, name: string): Promise<Table> {
  const unreadable = (error: Error) => Promise.reject(new InputError(`${file}: cannot be read: ${error.message}`));
  const source = await (/\.parquet$/i.test(name) ? openParquet(bytes) : openArrow(bytes)).catch(unreadable);
  const place = (row: number) => `${file}, row ${row + 1}`;

  async function read({ numbers = [], texts = [] }: Selection): Promise<Columns> {
    const reader = new NumberReader();
    const columns: Columns = { rows: source.rows, numbers: [], texts: [], place };
    for (const at of numbers) {
      const values = new Float64Array(source.rows);
      let row = 0;
      for (const cell of await source.column(at).catch(unreadable)) {
        const value = typeof cell === "number" ? cell : reader.read(String(cell ?? ""), row + 1);
        if (value === undefined)
          throw new InputError(`${place(row)}  "${cell}" in column "${source.names[at]}" is not a number`);
        values[row++] = value;
      }
      columns.numbers.push(values);
    }
    reader.finish(file);
    for (const at of texts) columns.texts.push(Array.from(await source.column(at).catch(unreadable), textOf));
    return columns;
  }

  return { file, names: source.names, read };
}

function textOf(cell: unknown): string {
  return cell instanceof Date ? cell.toISOString() : String(cell ?? "").trim();
}

async function openParquet(bytes: Buffer): Promise<Columnar> {
  const [{ parquetMetadata, parquetReadObjects, parquetSchema }, { compressors }] = await Promise.all([
    import("hyparquet"),
    import("hyparquet-compressors"),
  ]);
  const file = new Uint8Array(bytes).buffer;
  const metadata = parquetMetadata(file);
  const names = parquetSchema(metadata).children.map(({ element }) => element.name);
  return {
    names,
    rows: Number(metadata.num_rows),
    column: async (at) =>
      (await parquetReadObjects({ file, metadata, compressors, columns: [names[at]] })).map((row) => row[names[at]]),
  };
}

async function openArrow(bytes: Buffer): Promise<Columnar> {
  const { DataType, tableFromIPC } = await import("apache-arrow");
  const table = tableFromIPC(bytes);
  const { fields } = table.schema;
  if (fields.length === 0) throw new Error("it is not an Arrow file");
  return {
    names: fields.map(({ name }) => name),
    rows: table.numRows,
    async column(at) {
      const cells = table.getChildAt(at) as Iterable<number | null>;
      const isTime = DataType.isTimestamp(fields[at].type) || DataType.isDate(fields[at].type);
      return isTime ? Array.from(cells, (cell) => (cell === null ? null : new Date(cell))) : cells;
    },
  };
}
