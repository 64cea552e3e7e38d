import type { Arrays } from "../data/arrays.ts";
import type { Case, Kind } from "../kinds/kind.ts";
import { type CaseFacts, loadCase } from "./case-data.ts";

/** For each worker. Past this, further cases are made again each time. */
const MOST_BYTES = 256 * 2 ** 20;

const kept = new Map<string, { data: Arrays; facts: CaseFacts }>();
let keptBytes = 0;

/** A validation case. With `keep` it stays in memory, for a search that runs program after program on it. */
export async function deriveCase(
  kind: Kind,
  source: Case,
  protocol: unknown,
  keep: boolean,
): Promise<{ data: Arrays; facts: CaseFacts }> {
  const key = JSON.stringify([kind.id, source, protocol]);
  const known = kept.get(key);
  if (known) return known;
  const { data: loaded, facts } = await loadCase(kind, source);
  const derived = { data: kind.validation.derive(loaded, source.trial, protocol), facts };
  // A view keeps its whole buffer alive.
  const buffers = new Set(Object.values(derived.data).map(({ data }) => data.buffer));
  const bytes = [...buffers].reduce((sum, { byteLength }) => sum + byteLength, 0);
  if (keep && keptBytes + bytes <= MOST_BYTES) {
    kept.set(key, derived);
    keptBytes += bytes;
  }
  return derived;
}
