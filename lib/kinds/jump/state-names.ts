import { MOST_STATES } from "../../metrics/jump/rates.ts";
import { abridge, InputError } from "../../system/errors.ts";
import { likenessOf, naturalOrder } from "../../system/names.ts";

/** "None" may well be a state. */
const MISSING = /^(|na|n\/a|#n\/a|nan|null|<na>)$/i;

/** A number has one name however it is written: `2`, `2.0` and `2,0` are one state. */
export function stateName(cell: string | number): string {
  const text = String(cell).normalize().trim();
  return /^[-+]?\d+([.,]0*)?$/.test(text) && text.length < 16 ? String(Number.parseInt(text, 10)) : text;
}

/**
 * Numbers the states of a column from 0: in the order of `declared`, or else in sorted order.
 * `place` gives a row's file and line.
 */
export function numberStates(
  cells: string[],
  place: (row: number) => string,
  declared?: string[],
): { names: string[]; labels: Int32Array } {
  const nameOf = new Map<string, string>();
  const seen = new Map<string, string>();
  cells.forEach((cell, row) => {
    if (nameOf.has(cell)) return;
    const name = stateName(cell);
    if (declared ? !declared.includes(name) : MISSING.test(name)) {
      const cause = MISSING.test(name) ? "missing" : `"${name.slice(0, 60)}", not one of ${abridge(declared ?? [])}`;
      throw new InputError(`${place(row)}  the state is ${cause}`);
    }
    nameOf.set(cell, name);
    if (declared) return;
    // A slip of the hand would otherwise become one more state.
    const plain = likenessOf(name);
    if ((seen.get(plain) ?? name) !== name)
      throw new InputError(
        `${place(row)}  the states "${seen.get(plain)}" and "${name}" look like one; spell them alike, or tell them apart`,
      );
    if (seen.set(plain, name).size > MOST_STATES)
      throw new InputError(
        `${place(row)}  more than ${MOST_STATES} states; cluster continuous readings into states first`,
      );
  });
  const names = declared ?? [...seen.values()].sort((a, b) => Number(a) - Number(b) || naturalOrder(a, b));
  const labelOf = new Map([...nameOf].map(([cell, name]) => [cell, names.indexOf(name)]));
  return { names, labels: Int32Array.from(cells, (cell) => labelOf.get(cell) as number) };
}

/** Which state has which number, unless each is named by its own. */
export function describeNumbering(names: string[]): string | undefined {
  if (names.every((name, at) => name === String(at))) return undefined;
  return names.map((name, at) => `${at} = ${name}`).join(", ");
}
