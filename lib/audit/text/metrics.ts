import { abridge } from "../../system/errors.ts";
import { figure, significant } from "../../system/figures.ts";
import { groupBy } from "../../system/group.ts";
import { styled, textTable } from "../../views/text.ts";
import type { Conformance } from "../conformance.ts";
import type { KindAudit } from "../own.ts";
import type { Property } from "../properties.ts";
import type { AuditReport } from "../report.ts";
import { tablesText } from "./tables.ts";

/** An error or a gap, which may be of any size. */
export function small(value: number): string {
  return value === 0 ? "0" : value < 1e-3 ? value.toExponential(0) : String(significant(value, 3));
}

/** What was seen, and a mark where that breaks a promise of the definition. */
export function propertyText({ seen, largestChange = 0, promised, holds }: Property): string {
  const span =
    seen &&
    [...new Set(seen.map((value) => Number(value.toFixed(Math.abs(value - Math.round(value)) < 1e-3 ? 6 : 3))))].join(
      " to ",
    );
  const text = span ?? (holds ? "same" : `moves by ${small(largestChange)}`);
  return `${text}${promised && !holds ? " BROKEN" : ""}`;
}

function resultOf({ passed, vectors, missed }: Conformance): string {
  return passed ? "ok" : vectors === 0 ? "FAILED: no vectors" : `FAILED: ${abridge(missed, 3)}`;
}

/** A table for each form of input and convention, with a line for each metric. */
function kindText({ title, conformance, properties, gaps }: KindAudit): string[] {
  const keyOf = ({ convention, input }: Pick<Conformance, "convention" | "input">) =>
    `${convention}, on ${input ?? "nothing"}`;
  const tables = [...groupBy(conformance, keyOf)].flatMap(([key, rows]) => {
    const found = properties.filter((row) => keyOf(row) === key);
    const names = [...new Set(found.map(({ property }) => property))].filter((name) => name !== "range");
    const lines = rows.map((row) => {
      const of = (name: string) => found.find(({ metric, property }) => metric === row.metric && property === name);
      const [range, ...others] = ["range", ...names].map(of);
      const ranges = range ? [range.holds ? "kept" : propertyText(range)] : [];
      const figures = [String(row.vectors), small(row.largestError), resultOf(row)];
      return [row.metric, ...figures, ...ranges, ...others.map((each) => (each ? propertyText(each) : "–"))];
    });
    const header = ["metric", "cases", "largest error", "vectors", ...(found.length > 0 ? ["range", ...names] : [])];
    const upstream = [...new Set(rows.flatMap((row) => row.upstream))].join(", ");
    return [
      styled("bold", `${title}: ${key}${upstream && ` (${upstream})`}`),
      ...textTable([header, ...lines], `lrr${"l".repeat(header.length)}`),
      "",
    ];
  });
  if (gaps.every(({ largest }) => largest === 0)) return tables;
  const lines = gaps
    .filter(({ largest }) => largest > 0)
    .map(({ metric, conventions, median, largest, worst }) => [
      metric,
      conventions.join(" and "),
      small(median),
      small(largest),
      `${worst.vector}: ${worst.values.map((value) => figure(value)).join(" and ")}`,
    ]);
  return [
    ...tables,
    styled("bold", `${title}: one name, different numbers on the same vectors`),
    ...textTable([["metric", "under", "median gap", "largest", "where"], ...lines], "llrrl"),
    "",
  ];
}

export function metricsText({ kinds, tables }: AuditReport): string[] {
  return [...kinds.flatMap(kindText), ...tablesText(tables), summaryText(kinds)];
}

function summaryText(audits: KindAudit[]): string {
  const rows = audits.flatMap(({ conformance }) => conformance);
  const promises = audits.flatMap(({ properties }) => properties).filter(({ promised }) => promised);
  const [met, kept] = [rows.filter(({ passed }) => passed), promises.filter(({ holds }) => holds)];
  const values = rows.reduce((sum, { vectors }) => sum + vectors, 0);
  const verdict = audits.every(({ passed }) => passed) ? "Passed" : "FAILED";
  return `${verdict}: ${met.length} of ${rows.length} metrics and conventions meet their vectors (${values} values), and ${kept.length} of ${promises.length} promised properties hold.`;
}
