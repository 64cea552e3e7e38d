// A grid of settings, and a program for each of its points.
import type { Program } from "../sandbox/program.ts";
import { InputError } from "../system/errors.ts";
import { distinct } from "../system/group.ts";

const MOST_POINTS = 500;

/** For each setting, the values to try. */
export type Grid = Record<string, unknown[]>;

/** By the name of each run: its program's own name, and the settings that vary. */
export type Swept = Record<string, { program: string; params: Record<string, unknown> }>;

/** Each program with every combination of the values. One that varies is part of its name, as in `mine (width=32)`. */
export function sweepPrograms(programs: Program[], grid: Grid = {}): { programs: Program[]; swept?: Swept } {
  const axes = Object.entries(grid).map(([name, values]) => {
    if (!Array.isArray(values) || values.length === 0)
      throw new InputError(`the sweep of "${name}" needs a list of values`);
    return { name, values: distinct(values) };
  });
  const size = axes.reduce((product, { values }) => product * values.length, 1);
  if (size > MOST_POINTS)
    throw new InputError(`--param makes a grid of ${size} points, and a sweep may have ${MOST_POINTS}`);
  const points = axes.reduce<Record<string, unknown>[]>(
    (all, { name, values }) => all.flatMap((point) => values.map((value) => ({ ...point, [name]: value }))),
    [{}],
  );
  const varied = axes.filter(({ values }) => values.length > 1).map(({ name }) => name);
  const runs = programs.flatMap((program) =>
    points.map((point) => {
      const params = Object.fromEntries(varied.map((name) => [name, point[name]]));
      const settings = varied.map((name) => `${name}=${JSON.stringify(point[name])}`).join(", ");
      const name = settings ? `${program.name} (${settings})` : program.name;
      return { own: { ...program, name, params: { ...program.params, ...point } }, program: program.name, params };
    }),
  );
  const swept = Object.fromEntries(runs.map(({ own, ...about }) => [own.name, about]));
  return { programs: runs.map(({ own }) => own), swept: size > 1 ? swept : undefined };
}
