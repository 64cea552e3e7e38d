// Runs inside each case's fresh context, so that everything a program touches belongs to that context.
import { seeded } from "../../system/random.ts";

type Require = (specifier: string) => unknown;
export type ModuleBody = (exports: object, require: Require, module: { exports: object }) => void;

/** The host's side. It stays in closures here, out of the program's reach. */
export interface Outside {
  print(values: unknown[]): void;
  /** The module that a specifier names, or the reason that there is none. */
  resolve(specifier: string, from: string): { name: string; body: ModuleBody } | string;
}

export interface Inside {
  load(main: string): Record<string, unknown>;
  nest(flat: ArrayLike<number>, shape: number[], flags: boolean): unknown[];
  parse(json: string): unknown;
  reseed(): void;
}

export function enter(outside: Outside, seed: number): Inside {
  // A program may keep a reference to Math.random, so reseeding replaces only the stream behind it.
  let stream = seeded(seed);
  Math.random = () => stream();
  const print = (...values: unknown[]) => outside.print(values);
  Object.assign(console, { log: print, info: print, warn: print, error: print, debug: print });
  const modules = new Map<string, { exports: object }>();

  function load(specifier: string, from: string): Record<string, unknown> {
    const found = outside.resolve(specifier, from);
    if (typeof found === "string") throw new Error(found);
    const { name, body } = found;
    if (!modules.has(name)) {
      const fresh = { exports: {} };
      modules.set(name, fresh);
      body(fresh.exports, (next) => load(next, name), fresh);
    }
    return modules.get(name)?.exports as Record<string, unknown>;
  }

  return {
    load: (main) => load(`./${main}`, ""),
    nest: (flat, shape, flags) => nest(flat, 0, shape, 0, flags),
    parse: JSON.parse,
    reseed() {
      stream = seeded(seed);
    },
  };
}

/** Plain nested arrays, which is what programs and ml-matrix expect. */
function nest(flat: ArrayLike<number>, from: number, shape: number[], depth: number, flags: boolean): unknown[] {
  const length = shape[depth];
  if (depth === shape.length - 1) return flags ? flagRow(flat, from, length) : numberRow(flat, from, length);
  let stride = 1;
  for (let inner = depth + 1; inner < shape.length; inner++) stride *= shape[inner];
  const rows = new Array(length);
  if (stride === 1 && depth === shape.length - 2 && !flags) for (let i = 0; i < length; i++) rows[i] = [flat[from + i]];
  else for (let i = 0; i < length; i++) rows[i] = nest(flat, from + i * stride, shape, depth + 1, flags);
  return rows;
}

function numberRow(flat: ArrayLike<number>, from: number, length: number): number[] {
  const row = new Array(length);
  for (let i = 0; i < length; i++) row[i] = flat[from + i];
  return row;
}

function flagRow(flat: ArrayLike<number>, from: number, length: number): boolean[] {
  const row = new Array(length);
  for (let i = 0; i < length; i++) row[i] = flat[from + i] === 1;
  return row;
}
