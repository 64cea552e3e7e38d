import { ADDRESS_FORMS, urlOf } from "../sandbox/addresses.ts";
import type { Program } from "../sandbox/program.ts";
import { sizeOfWeights, type Weights } from "../sandbox/weights.ts";
import { InputError, unknownName } from "../system/errors.ts";
import { fileSize } from "../system/figures.ts";
import { shellWord } from "../system/names.ts";

/** Of the weights that an entry keeps itself. */
export const MOST_KEPT_MEBIBYTES = 10;

/**
 * The program as an entry can hold it. `addresses` are by included file or folder, and `earlier` has those that its
 * entry already had. Throws if the weights without one are too large to keep.
 */
export function addressed(program: Program, addresses: Record<string, string> = {}, earlier: Weights = {}): Program {
  const weights = structuredClone(program.weights ?? {});
  for (const [name, weight] of Object.entries(weights)) weight.address ??= earlier[name]?.address;
  // A file's own address comes after its folder's, and wins.
  for (const [given, address] of Object.entries(addresses).sort(([a], [b]) => a.length - b.length)) {
    const place = given.replace(/^\.\/|\/$/g, "");
    const names = Object.keys(weights).filter((name) => name === place || name.startsWith(`${place}/`));
    if (names.length === 0)
      throw new InputError(`--address: ${unknownName("included file", given, Object.keys(weights))}`);
    for (const name of names) {
      const below = name.slice(place.length).split("/").map(encodeURIComponent).join("/");
      const own = below ? address.replace(/\/$/, "") + below : address;
      if (!urlOf(own)) throw new InputError(`--address ${given}: an address is ${ADDRESS_FORMS}`);
      if (weights[name].bytes > 0) weights[name].address = own;
    }
  }
  const kept = Object.entries(weights).filter(([, { address }]) => !address);
  const bytes = sizeOfWeights(Object.fromEntries(kept));
  if (bytes <= MOST_KEPT_MEBIBYTES * 2 ** 20) return program.weights ? { ...program, weights } : program;
  const [[largest]] = kept.sort(([, a], [, b]) => b.bytes - a.bytes);
  throw new InputError(
    `an entry keeps up to ${MOST_KEPT_MEBIBYTES} MiB of weights, and ${program.main} has ${fileSize(bytes)} without an address. Publish them, and say where:\n` +
      `  --address ${shellWord(`${largest}=ADDRESS`)}\nAn address is ${ADDRESS_FORMS}.`,
  );
}
