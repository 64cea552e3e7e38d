import type { Length, Program } from "../sandbox/program.ts";
import { gainOf, type Resampled } from "./gain.ts";

export interface Usage {
  input: number;
  output: number;
  /** The server reported none, so these come from the length of the text. */
  estimated?: boolean;
}

export interface Reply {
  text: string;
  /** Why the text cannot be used, whatever it says. */
  fault?: "refused" | "empty" | "cut-off";
  usage: Usage;
  seconds: number;
}

/** What a strategy decides before the model is asked. */
export interface Origin {
  /** The attempt whose program is edited. */
  parent: number;
  island?: number;
  /** The failed attempt whose reason this prompt carries back. */
  answers?: number;
}

/** A working program's figures, without the name of any case or family. */
export interface AttemptScores extends Resampled {
  /** The score as a positive number that is greater for a better program. */
  fitness: number;
  families: (number | null)[];
  groups: Record<string, number | null>;
  /** The program's own time. */
  seconds: number;
}

export type Verdict =
  | ({ status: "scored" } & AttemptScores)
  | { status: "failed" | "duplicate" | "not-applied" | NonNullable<Reply["fault"]>; reason: string };

/** One reply of the model, or one logged program, and what became of it. Number 0 is the starting program. */
export interface Attempt extends Partial<Origin> {
  number: number;
  /** Seconds into the run when it was last saved. */
  elapsed: number;
  reply?: Reply;
  /** In place of a reply, where `try --log` added it. `program` is there if more than the source differs from the start. */
  logged?: { date: string; idea?: string; program?: Program };
  source?: string;
  length?: Length;
  verdict?: Verdict;
  /** The wall time of scoring it. */
  scoringSeconds?: number;
}

export type Judged = Attempt & { verdict: Verdict };
export type Scored = Attempt & { source: string; length: Length; verdict: AttemptScores & { status: "scored" } };

export function isJudged(attempt: Attempt): attempt is Judged {
  return attempt.verdict !== undefined;
}

export function isScored(attempt: Attempt): attempt is Scored {
  return attempt.verdict?.status === "scored";
}

/** Sorts the best first: by score, then the shorter, then the earlier. */
export function byMerit(a: Scored, b: Scored): number {
  return b.verdict.fitness - a.verdict.fitness || a.length.characters - b.length.characters || a.number - b.number;
}

/** In the attempts' order, a better score takes the lead. A longer program also has to gain more than noise. */
export function bestOf(attempts: Attempt[]): Scored {
  const leads = (each: Scored, best: Scored) =>
    byMerit(each, best) < 0 &&
    (each.length.characters <= best.length.characters || gainOf(each.verdict, best.verdict).clear !== false);
  return attempts.filter(isScored).reduce((best, each) => (leads(each, best) ? each : best));
}

export function programOf({ logged, source }: Scored, start: Program): Program {
  return logged?.program ?? { ...start, files: { ...start.files, [start.main]: source } };
}
