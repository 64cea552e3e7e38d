import { type Attempt, byMerit, isScored, type Scored } from "./attempt.ts";

/** Each island's best moves on to the next island after this many attempts an island. */
const MIGRATION_ROUNDS = 5;
/** A size class spans a factor of √2 in characters. */
const CLASSES_A_DOUBLING = 2;

const profileOf = ({ verdict }: Scored) => [...Object.values(verdict.groups), ...verdict.families];

/** A program's place in the archive: its size class, and the type or family where it gains most on the start. */
export function cellOf(attempt: Scored, start: Scored, better: "higher" | "lower"): string {
  const base = profileOf(start);
  const gains = profileOf(attempt).map((value, at) => {
    const was = base[at];
    if (value === null || was === null || value === was) return 0;
    return (better === "higher" ? value - was : was - value) / (Math.abs(value) + Math.abs(was));
  });
  const size = Math.floor(CLASSES_A_DOUBLING * Math.log2(attempt.length.characters));
  return `${size} ${gains.indexOf(Math.max(...gains))}`;
}

/** For each island its elites, best first: the best program of each cell, migrants included. */
export function elitesOf(attempts: Attempt[], islands: number, better: "higher" | "lower"): Scored[][] {
  const start = attempts[0] as Scored;
  const archives = Array.from({ length: islands }, () => new Map([[cellOf(start, start, better), start]]));
  const ranked = () => archives.map((archive) => [...archive.values()].sort(byMerit));
  function offer(island: number, attempt: Scored): void {
    const archive = archives[island % islands];
    const cell = cellOf(attempt, start, better);
    const holder = archive.get(cell);
    if (!holder || byMerit(attempt, holder) < 0) archive.set(cell, attempt);
  }
  for (const attempt of attempts.slice(1)) {
    if (isScored(attempt)) offer(attempt.island ?? 0, attempt);
    if (attempt.number % (MIGRATION_ROUNDS * islands) === 0)
      for (const [island, [best]] of ranked().entries()) offer(island + 1, best);
  }
  return ranked();
}
