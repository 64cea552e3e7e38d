import { type CaseRow, type Entry, type FamilyFigure, folderOf, type InfoOf } from "../entries/entry.ts";
import type { Quoted } from "../entries/import/quoted.ts";
import { hitLimit, staleness } from "../entries/run-entry.ts";
import { type CaseResult, overSeeds } from "../run/results.ts";
import type { Note } from "../task/quoting.ts";
import type { Task } from "../task/task.ts";
import type { ScoresOf } from "./aggregation.ts";
import type { Row } from "./standings.ts";

/** An entry or a quoted method, ready to be ranked on any of a task's cases. */
export interface Contender
  extends Pick<
    Row,
    "id" | "name" | "evidence" | "entry" | "author" | "sources" | "notes" | "hardware" | "lines" | "seeds"
  > {
  /** By case, with the seeds merged. */
  cases: Map<string, CaseRow>;
  /** Each seed's figures, where there are several. */
  bySeed: ScoresOf[];
  figures: FamilyFigure[];
  /** Of its source and settings. */
  programDigest?: string;
  /** Why some or all of its figures do not count. */
  barred?: string;
}

export const byCase = (rows: CaseRow[]) => new Map(rows.map((row) => [row.case, row]));

export function fromQuoted(
  { name, sources, notes, rows, figures }: Quoted,
  evidence: Row["evidence"] = "reported",
): Contender {
  // No entry's folder begins with an underscore.
  return { id: `_${folderOf(name)}`, name, evidence, sources, notes, cases: byCase(rows), bySeed: [], figures };
}

export function fromEntry(task: Task, entry: Entry): Contender {
  const { info, program } = entry;
  const barred = staleness(task, entry);
  const [rows, figures] = barred ? [[], []] : [entry.rows, entry.figures];
  const own = { id: folderOf(info.name), entry: folderOf(info.name), author: info.author, barred };
  if (info.evidence !== "run") return { ...fromQuoted({ ...info, rows, figures }, info.evidence), ...own };
  const seeds = info.seeds.map((seed) => byCase(rows.filter((row) => row.seed === seed)));
  const merged = [...seeds[0].keys()].map((id) => mergeSeeds(seeds.map((each) => each.get(id) as CaseRow)));
  return {
    ...own,
    name: info.name,
    evidence: "run",
    sources: [],
    notes: runNotes(task, info, rows),
    hardware: [...new Set(info.environments.map(({ hardware }) => hardware))].join(" and "),
    lines: Object.values(program?.files ?? {})
      .join("\n")
      .split("\n")
      .filter((line) => line.trim()).length,
    seeds: info.seeds.length,
    programDigest: info.program.digest,
    cases: byCase(merged),
    bySeed: seeds.length > 1 ? seeds.map((each) => (id) => each.get(id)?.metrics) : [],
    figures: [],
  };
}

function mergeSeeds(rows: CaseRow[]): CaseRow {
  const stopped = rows.find(hitLimit);
  if (stopped) return { ...stopped, metrics: {}, tallies: undefined };
  if (rows.length === 1) return rows[0];
  const tallies = Object.entries(rows[0].tallies ?? {}).flatMap(([id, { sums }]) => {
    const all = rows.flatMap((row) => (row.tallies?.[id]?.sums.length === sums.length ? row.tallies[id] : []));
    const total = (part: "sums" | "weights") => sums.map((_, at) => all.reduce((sum, each) => sum + each[part][at], 0));
    return all.length === rows.length ? [[id, { sums: total("sums"), weights: total("weights") }]] : [];
  });
  return { ...rows[0], ...overSeeds(rows as CaseResult[]), tallies: Object.fromEntries(tallies) };
}

function runNotes(task: Task, { provenance, environments, verified }: InfoOf<"run">, rows: CaseRow[]): Note[] {
  const texts = [
    provenance.reconstructs &&
      `A reconstruction of ${provenance.reconstructs} from its description. These are not its authors' results.`,
    !verified &&
      environments.some(({ sandboxed }) => !sandboxed) &&
      "It ran without the sandbox, and has not been verified in one.",
    rows.some((row) => !hitLimit(row) && (row.seconds ?? 0) > task.limits.seconds) &&
      "It took longer than the task's limit for a case.",
  ];
  return texts.flatMap((text) => (text ? { type: "caveat", text } : []));
}
