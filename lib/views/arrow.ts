import { Float64, Table, tableToIPC, Utf8, vectorFromArray } from "apache-arrow";
import type { Case } from "../kinds/kind.ts";
import { bearsOn } from "../ranking/figures-on.ts";
import type { Field } from "../ranking/rank.ts";

/** An Arrow file with a row for each contender and case, and a column a metric. Seeds are averaged. */
export function arrow({ task, contenders }: Field, cases: Case[]): Uint8Array {
  const lines = contenders.flatMap((contender) =>
    cases.flatMap(({ id, family }) => {
      const row = contender.cases.get(id);
      return row ? { contender, row, family } : [];
    }),
  );
  type Line = (typeof lines)[number];
  const texts = (of: (line: Line) => string | undefined) =>
    vectorFromArray(
      lines.map((line) => of(line) ?? null),
      new Utf8(),
    );
  const numbers = (of: (line: Line) => number | null | undefined) =>
    vectorFromArray(
      lines.map((line) => of(line) ?? null),
      new Float64(),
    );
  const apart = ({ contender, row, family }: Line) =>
    contender.notes.find(
      (note) => note.type === "apart" && Object.keys(row.metrics).some((id) => bearsOn(note, family, id)),
    )?.text;
  const table = new Table({
    name: texts(({ contender }) => contender.name),
    evidence: texts(({ contender }) => contender.evidence),
    case: texts(({ row }) => row.case),
    family: texts(({ family }) => family),
    status: texts(({ row }) => row.status),
    ...Object.fromEntries(task.metrics.map(({ id }) => [id, numbers(({ row }) => row.metrics[id])])),
    seconds: numbers(({ row }) => row.seconds),
    apart: texts(apart),
  });
  return tableToIPC(table, "file");
}
