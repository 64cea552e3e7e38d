import { existsSync, readdirSync, statSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import { InputError, unknownName } from "../system/errors.ts";
import { roots, shownPath } from "../system/paths.ts";

/** A kind's packaged programs, by name. */
export function packagedPrograms(kind: string): Map<string, string> {
  const folder = join(roots().at(-1) as string, "tasks", kind, "programs");
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /\.(ts|py)$/.test(name)) : [];
  return new Map(names.map((name) => [parse(name).name, join(folder, name)]));
}

/** The file of a program that is given by its path from `folder`, or by the name of a packaged one. */
export function findProgramFile(program: string, kind: string, folder = "."): string {
  const path = resolve(folder, program);
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) return path;
  if (/[./\\]/.test(program)) throw new InputError(`${shownPath(path)}: no such file`);
  const packaged = packagedPrograms(kind);
  const found = packaged.get(program);
  if (!found) throw new InputError(unknownName("program", program, [...packaged.keys()]));
  return found;
}
