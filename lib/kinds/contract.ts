// How a kind calls a program.
import type { NdArray } from "../data/arrays.ts";

/** The function that a program provides. Names are Python's; TypeScript has them in camel case. */
export interface Contract {
  name: string;
  /** With more than one, the function returns a tuple. */
  returns: string[];
}

/** An array with `keep` crosses the pipe once a case, however many calls it is passed to. */
export type Argument = number | (NdArray & { keep?: boolean });

/** Calls the program. Calls that do not depend on each other may be made without waiting for earlier ones. */
export type Call = (...args: Argument[]) => Promise<NdArray<Float64Array>[]>;

/** The program returned something unusable. The message follows the program's name; `{case}` becomes the case's id. */
export class InvalidOutput extends Error {}
