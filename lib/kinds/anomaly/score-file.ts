import { fromColumns } from "../../data/arrays.ts";
import type { DataFile } from "../../data/find/data-file.ts";
import { findColumn, openTable } from "../../data/table.ts";
import { type AnomalyConvention, CONVENTION_IDS } from "../../metrics/anomaly/catalog.ts";
import { type AnomalyInput, scoreAnomalies } from "../../metrics/anomaly/score.ts";
import { InputError, unknownName } from "../../system/errors.ts";
import type { FileScore } from "../kind.ts";
import { columnsByRole, refuseOptions, type ScoreOptions } from "../score-options.ts";
import { windowOf } from "./protocol.ts";
import { checkedLabels } from "./series.ts";

export const USUAL_NAMES: Record<string, string[]> = {
  label: ["label", "labels", "is_anomaly", "anomaly", "y_true"],
  score: ["score", "scores", "anomaly_score", "y_score"],
  value: ["value", "data"],
};

/** Reads a table of labels and scores, and asks for whatever would otherwise be a guess. */
export async function readScoreFile(file: DataFile, options: ScoreOptions): Promise<AnomalyInput> {
  const { metrics, threshold, columns } = options;
  const convention = options.convention as AnomalyConvention;
  if (!convention)
    throw new InputError(
      `say whose metrics you want with --convention ${CONVENTION_IDS.join(", ")}: one name means different formulas in each`,
    );
  if (!CONVENTION_IDS.includes(convention)) throw new InputError(unknownName("convention", convention, CONVENTION_IDS));
  refuseOptions(options, "anomalies", "marks");
  const needsWindow =
    convention !== "tab" && threshold === undefined && (metrics?.some((id) => id.startsWith("vus")) ?? true);
  if (needsWindow && !/^(\d+|auto)$/.test(options.window ?? "")) {
    throw new InputError(
      `VUS under ${convention} needs --window: a whole number, or "auto" to take it from a column of the series' values`,
    );
  }
  const table = await openTable(file);
  const { need } = columnsByRole(table, USUAL_NAMES, columns);
  // Among these names none is likelier than another, so two are an ambiguity.
  const columnFor = (role: string) => {
    const found = columns[role] ? [] : USUAL_NAMES[role].flatMap((name) => findColumn(table, name) ?? []);
    if (found.length < 2) return need(role);
    const names = found.map((at) => `"${table.names[at]}"`).join(" or ");
    throw new InputError(`${table.file}: ${names} could be the ${role} column; name it with --column ${role}=NAME`);
  };
  const auto = needsWindow && options.window === "auto";
  const wanted = ["label", "score", ...(auto ? ["value"] : [])].map(columnFor);
  const { rows, numbers, place } = await table.read({ numbers: wanted });
  if (rows === 0) throw new InputError(`${table.file}: no rows under the header`);
  for (let at = 1; at < wanted.length; at++) {
    const row = numbers[at].findIndex((value) => !Number.isFinite(value));
    if (row >= 0)
      throw new InputError(
        `${place(row)}  "${table.names[wanted[at]]}" is ${Number.isNaN(numbers[at][row]) ? "missing" : "infinite"}`,
      );
  }
  const window = auto
    ? windowOf(fromColumns([numbers[2]]), convention)
    : needsWindow
      ? Number(options.window)
      : undefined;
  return { labels: checkedLabels(numbers[0], place), scores: numbers[1], convention, window, metrics, threshold };
}

export async function scoreFile(file: DataFile, options: ScoreOptions): Promise<FileScore> {
  const input = await readScoreFile(file, options);
  const { convention, window, threshold, labels } = input;
  const settings = {
    convention,
    steps: labels.length,
    ...(window !== undefined && { window }),
    ...(threshold !== undefined && { threshold }),
  };
  return { metrics: scoreAnomalies(input), settings };
}
