import { Float64, Table, tableToIPC, Utf8, vectorFromArray } from "apache-arrow";
import type { MethodCase } from "../ranking/case-list.ts";
import { recordOf } from "../system/group.ts";

/** An Arrow file with a row for each method and case, and a column a metric. */
export function arrow(rows: MethodCase[], metrics: string[]): Uint8Array {
  const texts = (key: string) =>
    vectorFromArray(
      rows.map((row) => row[key as keyof MethodCase] ?? null),
      new Utf8(),
    );
  const numbers = (values: unknown[]) =>
    vectorFromArray(
      values.map((value) => value ?? null),
      new Float64(),
    );
  const table = new Table({
    ...recordOf(["name", "evidence", "case", "family", "status"], texts),
    ...recordOf(metrics, (id) => numbers(rows.map((row) => row.metrics[id]))),
    seconds: numbers(rows.map(({ seconds }) => seconds)),
    apart: texts("apart"),
  });
  return tableToIPC(table, "file");
}
