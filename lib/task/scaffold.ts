import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, extname, join, parse, resolve } from "node:path";
import { snakeCase } from "../kinds/declared/docstrings.ts";
import { sampleLoads } from "../kinds/declared/sample-data.ts";
import { metricSchema } from "../kinds/declared/spec.ts";
import type { Kind } from "../kinds/kind.ts";
import { kindNamed } from "../kinds/registry.ts";
import { InputError, unknownName } from "../system/errors.ts";
import { camelCase } from "../system/names.ts";
import { packageRoot, shownPath } from "../system/paths.ts";
import { writeAtomic } from "../system/write.ts";
import { taskIdOf, taskIds } from "./find.ts";
import { checked } from "./issues.ts";
import type { Task } from "./task.ts";

const startersOf = (kind: Kind) => join(packageRoot, "lib/kinds", kind.id, "starters");

/** The path of a kind's starter program with this extension. */
export function starterFile(kind: Kind, extension: string, template = "program"): string {
  const files = readdirSync(startersOf(kind)).filter((name) => extname(name) === extension && extension !== ".yaml");
  if (files.length === 0) throw new InputError("a new program's name ends in .py or .ts");
  const names = files.map((name) => parse(name).name);
  if (!names.includes(template)) throw new InputError(unknownName(`${extension} template`, template, names));
  return join(startersOf(kind), template + extension);
}

/** The program that a search begins with: the kind's starter, or where it has none the task's first baseline. */
export function starterOf({ id, kind, baselines }: Task, extension?: string): string {
  if (kind.demo) return starterFile(kind, extension ?? ".py");
  const baseline = baselines.find(({ program }) => program?.endsWith(extension ?? ""));
  if (!baseline)
    throw new InputError(
      `${id} has no ${extension ? `${extension} ` : ""}baseline program to begin with; name one with --from`,
    );
  return baseline.program as string;
}

/** Writes a working program, and returns its path. */
export function newProgram(path: string, kind = "anomaly", template?: string): string[] {
  return writeNew({ [resolve(path)]: readFileSync(starterFile(kindNamed(kind), extname(path), template), "utf8") });
}

/** Writes a working task with sample data and the schema for editors, and returns their paths. */
export function newTask(name: string, kindId = "anomaly"): string[] {
  const kind = kindNamed(kindId);
  const { path, id } = placeOf(name);
  const spec = filled(join(startersOf(kind), "task.yaml"), { DATA: `${id}-data` });
  return writeTask(path, spec, inFolder(`${id}-data`, kind.starterData?.() ?? {}));
}

/** Writes a working metric, and a task that ranks by it. `name` is its id, with `.ts` for TypeScript. */
export function newMetric(name: string, kindId = "anomaly"): string[] {
  const starters = join(startersOf(kindNamed(kindId)), "metric");
  const { path, id, extension } = codePlaceOf(name);
  const metric = snakeCase(id).replaceAll("_", "-").toLowerCase();
  checked(metricSchema.pick({ id: true }), { id: metric }, () => `${name}:`);
  const snake = snakeCase(metric);
  const code = filled(join(starters, `metric${extension}`), { my_metric: snake, myMetric: camelCase(snake) });
  return writeTask(path, filled(join(starters, "task.yaml"), { ID: metric, FILE: id + extension }), {
    [id + extension]: code,
  });
}

/** Writes a working kind of problem, forecasting, with its task, a program and sample data. */
export function newKind(name: string): string[] {
  const starters = join(packageRoot, "lib/kinds/declared/starters");
  const { path, id, extension } = codePlaceOf(name);
  const [FILE, PROGRAM, DATA] = [id + extension, `${id}-starter${extension}`, `${id}-data`];
  return writeTask(path, filled(join(starters, "task.yaml"), { FILE, PROGRAM, DATA }), {
    [FILE]: filled(join(starters, `kind${extension}`)),
    [PROGRAM]: filled(join(starters, `program${extension}`)),
    ...inFolder(DATA, sampleLoads()),
  });
}

/** A new task is given by its id, or by the path of its file. */
function placeOf(name: string): { path: string; id: string } {
  const isPath = /\.ya?ml$/i.test(name);
  const path = resolve(isPath ? name : join("tasks", `${name}.yaml`));
  const id = isPath ? taskIdOf(path) : name;
  if (!/^[a-z0-9][\w.-]*$/i.test(id))
    throw new InputError(`"${id}" cannot be a task's id; use letters, digits and hyphens`);
  if (taskIds().includes(id)) throw new InputError(`there is already a task "${id}"; choose another name`);
  return { path, id };
}

/** The task lies beside its code: in `tasks/`, unless the name has a folder. */
function codePlaceOf(name: string) {
  const [, stem, extension = ".py"] = /^(.*?)(\.py|\.ts)?$/s.exec(name) as RegExpExecArray;
  return { ...placeOf(basename(stem) === stem ? stem : `${stem}.yaml`), extension };
}

function filled(template: string, words: Record<string, string> = {}): string {
  return readFileSync(template, "utf8").replace(/\w+/g, (word) => (Object.hasOwn(words, word) ? words[word] : word));
}

const inFolder = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [join(folder, name), text]));

function writeTask(path: string, spec: string, beside: Record<string, string>): string[] {
  const written = writeNew({
    [path]: `# yaml-language-server: $schema=task.schema.json\n${spec}`,
    ...inFolder(dirname(path), beside),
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
