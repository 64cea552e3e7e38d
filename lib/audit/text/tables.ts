import { counted } from "../../system/figures.ts";
import { andMore, paragraphs, printable, styled } from "../../views/text.ts";
import type { TableFinding, TablesAudit } from "../tables.ts";

const MOST_FINDINGS = 40;
const MOST_ALIKE = 3;

export function tablesText({ figures, findings }: TablesAudit): string[] {
  const ofRule = (rule: TableFinding["rule"]) => findings.filter((each) => each.rule === rule);
  const [impossible, repeated] = [ofRule("impossible"), ofRule("repeated")];
  return paragraphs([
    findingsText("Published figures outside their metric's range", impossible),
    findingsText("Published cells that repeat, which may be slips in copying", repeated),
    [
      `Tables: ${counted(figures, "figure")}, ${impossible.length} impossible, ${counted(repeated.length, "repetition")}.`,
    ],
  ]);
}

/** A column that is wrong throughout gets a few lines, so that it hides no other finding. */
function findingsText(title: string, findings: TableFinding[]): string[] {
  const counts = new Map<string, number>();
  const shown = findings
    .filter(({ method, metrics, places }) => {
      const key = JSON.stringify([method, metrics, places[0].setting]);
      return (counts.set(key, (counts.get(key) ?? 0) + 1).get(key) as number) <= MOST_ALIKE;
    })
    .slice(0, MOST_FINDINGS);
  if (findings.length === 0) return [];

  return [styled("bold", title), ...shown.map(({ text }) => printable(text)), ...andMore(findings, shown)];
}
