import type { Arrays } from "../data/arrays.ts";
import { readStored, writeStored } from "../data/cache/store.ts";
import { digestArrays, digestOf } from "../data/digest.ts";
import type { Case, Kind } from "../kinds/kind.ts";
import { buildId } from "../system/paths.ts";

/** What is known of a case without loading it again. */
export interface CaseFacts {
  digest: string;
  notes: string[];
  /** The shape of each of its arrays. */
  shapes: Record<string, number[]>;
}

function keyOf(kind: Kind, { files, recipe }: Case): string {
  // A generated case is whatever this build's generator makes.
  return digestOf([kind.id, files.length > 0 ? kind.readerVersion : buildId(), files, recipe]);
}

/** Undefined until the case has been loaded from its files as they are now. */
export function knownFacts(kind: Kind, source: Case): CaseFacts | undefined {
  return readStored<CaseFacts>("cases", keyOf(kind, source));
}

/** A case's values: parsed once, and from then on read from the Arrow cache. */
export async function loadCase(kind: Kind, source: Case): Promise<{ data: Arrays; facts: CaseFacts }> {
  const cache = source.files.length > 0 ? await import("../data/cache/arrow-cache.ts") : undefined;
  const known = knownFacts(kind, source);
  const cached = known && cache?.readArrays(known.digest);
  if (cached) return { data: cached, facts: known };
  const { data, notes = [] } = await kind.load(source);
  const shapes = Object.fromEntries(Object.entries(data).map(([name, { shape }]) => [name, shape]));
  const facts = { digest: digestArrays(data), notes, shapes };
  cache?.writeArrays(facts.digest, data);
  if (known?.digest !== facts.digest) writeStored("cases", keyOf(kind, source), facts);
  return { data, facts };
}
