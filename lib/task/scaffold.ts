import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, extname, join, parse, resolve } from "node:path";
import type { Kind } from "../kinds/kind.ts";
import { kindNamed } from "../kinds/registry.ts";
import { InputError, unknownName } from "../system/errors.ts";
import { packageRoot, shownPath } from "../system/paths.ts";
import { writeAtomic } from "../system/write.ts";
import { taskIdOf, taskIds } from "./find.ts";

const startersOf = (kind: Kind) => join(packageRoot, "lib/kinds", kind.id, "starters");

/** The path of a kind's starter program with this extension. */
export function starterFile(kind: Kind, extension: string, template = "program"): string {
  const files = readdirSync(startersOf(kind)).filter((name) => extname(name) === extension && extension !== ".yaml");
  if (files.length === 0) throw new InputError("a new program's name ends in .py or .ts");
  const names = files.map((name) => parse(name).name);
  if (!names.includes(template)) throw new InputError(unknownName(`${extension} template`, template, names));
  return join(startersOf(kind), template + extension);
}

/** Writes a working program, and returns its path. */
export function newProgram(path: string, kind = "anomaly", template?: string): string[] {
  return writeNew({ [resolve(path)]: readFileSync(starterFile(kindNamed(kind), extname(path), template), "utf8") });
}

/** Writes a working task with sample data and the schema for editors, and returns their paths. */
export function newTask(name: string, kindId = "anomaly"): string[] {
  const kind = kindNamed(kindId);
  const isPath = /\.ya?ml$/i.test(name);
  const path = resolve(isPath ? name : join("tasks", `${name}.yaml`));
  const id = isPath ? taskIdOf(path) : name;
  if (!/^[a-z0-9][\w.-]*$/i.test(id))
    throw new InputError(`"${id}" cannot be a task's id; use letters, digits and hyphens`);
  if (taskIds().includes(id)) throw new InputError(`there is already a task "${id}"; choose another name`);
  const spec = readFileSync(join(startersOf(kind), "task.yaml"), "utf8").replace(/\bDATA\b/g, `${id}-data`);
  const data = Object.entries(kind.starterData()).map(([file, text]) => [
    join(dirname(path), `${id}-data`, file),
    text,
  ]);
  const written = writeNew({
    [path]: `# yaml-language-server: $schema=task.schema.json\n${spec}`,
    ...Object.fromEntries(data),
  });
  writeAtomic(join(dirname(path), "task.schema.json"), readFileSync(join(packageRoot, "dist/task.schema.json")));
  return written;
}

/** Writes all the files, or none if one exists. */
export function writeNew(files: Record<string, string>): string[] {
  const taken = Object.keys(files).find(existsSync);
  if (taken) throw new InputError(`${shownPath(taken)} already exists; nothing was written`);
  for (const [path, text] of Object.entries(files)) writeAtomic(path, text);
  return Object.keys(files);
}
