import { fromColumns } from "../../data/arrays.ts";
import { type DataFile, shownFile } from "../../data/find/data-file.ts";
import { type AnomalyConvention, CONVENTION_IDS } from "../../metrics/anomaly/catalog.ts";
import { type AnomalyInput, scoreAnomalies } from "../../metrics/anomaly/score.ts";
import { InputError, unknownName } from "../../system/errors.ts";
import type { FileScore } from "../kind.ts";
import { refuseOptions, type ScoreOptions } from "../score-options.ts";
import { type Role, readColumns } from "./labels.ts";
import { windowOf } from "./protocol.ts";

/** Reads a table of labels and scores, and asks for whatever would otherwise be a guess. */
export async function readScoreFile(file: DataFile, options: ScoreOptions): Promise<AnomalyInput> {
  const { metrics, threshold, truth } = options;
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
  const auto = needsWindow && options.window === "auto";
  const ofTruth: Role[] = auto ? ["label", "value"] : ["label"];
  const { label, score, value } = truth
    ? { ...(await readColumns(truth, ofTruth, options)), ...(await readColumns(file, ["score"], options)) }
    : await readColumns(file, [...ofTruth, "score"], options);
  if (label.cells.length !== score.cells.length)
    throw new InputError(
      `${shownFile(file)}: ${score.cells.length} scores, but the truth has ${label.cells.length} labels`,
    );
  for (const { name, cells, place } of [label, score, ...(value ? [value] : [])]) {
    const row = cells.findIndex((cell) => !Number.isFinite(cell));
    if (row >= 0)
      throw new InputError(`${place(row)}  "${name}" is ${Number.isNaN(cells[row]) ? "missing" : "infinite"}`);
  }
  const window = value
    ? windowOf(fromColumns([value.cells]), convention)
    : needsWindow
      ? Number(options.window)
      : undefined;
  return { labels: new Uint8Array(label.cells), scores: score.cells, convention, window, metrics, threshold };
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
