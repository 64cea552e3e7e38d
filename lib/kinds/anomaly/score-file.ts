import { fromColumns } from "../../data/arrays.ts";
import type { DataFile } from "../../data/files.ts";
import { findColumn, needColumn, openTable } from "../../data/table.ts";
import { abridge, InputError, unknownName } from "../../errors.ts";
import { type AnomalyConvention, CONVENTION_IDS } from "../../metrics/anomaly/catalog.ts";
import { type AnomalyInput, scoreAnomalies } from "../../metrics/anomaly/score.ts";
import type { FileScore, ScoreOptions } from "../kind.ts";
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
  const stranger = Object.keys(columns).find((role) => !Object.hasOwn(USUAL_NAMES, role));
  if (stranger) throw new InputError(`--column: ${unknownName("role", stranger, Object.keys(USUAL_NAMES))}`);
  const needsWindow =
    convention !== "tab" && threshold === undefined && (metrics?.some((id) => id.startsWith("vus")) ?? true);
  if (needsWindow && !/^(\d+|auto)$/.test(options.window ?? "")) {
    throw new InputError(
      `VUS under ${convention} needs --window: a whole number, or "auto" to take it from a column of the series' values`,
    );
  }
  const table = await openTable(file);
  const columnFor = (role: string) => {
    if (columns[role]) return needColumn(table, columns[role]);
    const found = USUAL_NAMES[role].flatMap((name) => findColumn(table, name) ?? []);
    if (found.length === 1) return found[0];
    const cause =
      found.length === 0
        ? `no ${role} column among ${abridge(table.names)}`
        : `${found.map((at) => `"${table.names[at]}"`).join(" or ")} could be the ${role} column`;
    throw new InputError(`${table.file}: ${cause}; name it with --column ${role}=NAME`);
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
