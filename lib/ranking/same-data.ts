import type { CaseRow } from "../entries/entry.ts";
import { abridge } from "../system/errors.ts";
import { byCase, type Contender } from "./contender.ts";

/**
 * Keeps only the figures that were scored on the same data as everyone else's. `pins` are digests by case, or by
 * case and variant.
 */
export function onSameData(contenders: Contender[], pins: Map<string, string>): Contender[] {
  const scored = contenders.filter(({ evidence }) => evidence !== "reported");
  const pinned = new Set(pins.values());
  const ids = new Set(scored.flatMap(({ cases }) => [...cases.keys()]));
  const agreed = new Map(
    [...ids].map((id) => [
      id,
      agreedDigest(
        scored.flatMap(({ cases }) => cases.get(id) ?? []),
        pins.get(id),
        pinned,
      ),
    ]),
  );
  return contenders.map((each) => {
    if (each.evidence === "reported") return each;
    const rows = [...each.cases.values()];
    const odd = new Set(
      rows.filter((row) => !row.digest || row.digest !== agreed.get(row.case)).map((row) => row.case),
    );
    if (odd.size === 0) return each;
    const barred = `It was scored on other data than the task's lock or the other entries have for ${abridge([...odd], 3)}.`;
    return { ...each, barred, cases: byCase(rows.filter((row) => !odd.has(row.case))) };
  });
}

/** The pinned data; else the usual data before a stand-in, and that of most entries. Without a majority there is none. */
function agreedDigest(rows: CaseRow[], pin: string | undefined, pinned: Set<string>): string | undefined {
  if (pin && rows.some(({ digest }) => digest === pin)) return pin;
  const allowed = pin ? rows.filter(({ digest = "", caveat }) => caveat && pinned.has(digest)) : rows;
  const usual = allowed.filter(({ caveat }) => !caveat);
  const votes = new Map<string | undefined, number>();
  for (const { digest } of usual.length > 0 ? usual : allowed) votes.set(digest, (votes.get(digest) ?? 0) + 1);
  const [first, second] = [...votes].sort((a, b) => b[1] - a[1]);
  return first?.[1] === second?.[1] ? undefined : first[0];
}
