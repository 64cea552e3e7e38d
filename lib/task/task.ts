import { dirname, parse } from "node:path";
import { digestOf } from "../data/digest.ts";
import type { Declared } from "../kinds/declared/spec.ts";
import { type Kind, offeredMetrics } from "../kinds/kind.ts";
import { kindOf } from "../kinds/registry.ts";
import type { Metric } from "../metrics/metric.ts";
import { InputError, located, unknownName, unlessBadInput } from "../system/errors.ts";
import { naturalOrder } from "../system/names.ts";
import { declaredDigest, namesOnly, readDeclared } from "./declared.ts";
import { findTaskFile, taskIdOf, taskIds } from "./find.ts";
import { checked, type Locate } from "./issues.ts";
import { findProgramFile } from "./programs.ts";
import { type Spec, taskSchema } from "./schema.ts";
import { readYaml, type YamlFile } from "./yaml-file.ts";

/** A checked task. Its baseline programs have full paths and names. */
export interface Task extends Omit<Spec, "kind" | "metrics" | "extends"> {
  id: string;
  file: string;
  /** The folders of the files that declared the datasets and the baselines, where their paths start. */
  folders: { datasets: string; baselines: string };
  kind: Kind;
  /** What a worker makes the kind from. */
  declared: Declared;
  /** The first one ranks. */
  metrics: Metric[];
  /** Covers the protocol, the metrics' versions and the task's own code. Results with another fingerprint do not compare. */
  fingerprint: string;
}

/** Reads a task by its id or its file. */
export function loadTask(idOrPath: string): Task {
  const layers = readLayers(findTaskFile(idOrPath), []);
  const locate: Locate = (keys, part) =>
    layers
      .map((layer) => layer.locate(keys, part))
      .reduce((best, each) => (each.depth > best.depth && !inList(best.depth, keys) ? each : best)).place;
  const merged = layers.map(({ value }) => value as unknown).reduceRight(merge);
  const folderOf = (key: string, inner?: PropertyKey) =>
    dirname((layers.find(({ value }) => key in value && (!inner || inner in Object(value[key]))) ?? layers[0]).path);
  const declared = readDeclared(merged as Record<string, unknown>, locate, folderOf);
  const kind = kindOf(declared);
  const { extends: _, ...spec } = checked(taskSchema(kind), namesOnly(merged as Record<string, unknown>, kind), locate);
  const folders = { datasets: folderOf("datasets"), baselines: folderOf("baselines") };
  const metrics = chooseMetrics(spec, kind, locate);
  // Quoted figures and partial boards belong to the data and the protocol that they were declared with.
  const stillHolds = (key: string) =>
    layers.find(({ value }) => [key, "datasets", "protocol"].some((each) => each in value))?.value[key] !== undefined;
  const baselines = spec.baselines.flatMap((baseline, at) => {
    if (!baseline.program) return stillHolds("baselines") ? baseline : [];
    const program = located(`${locate(["baselines", at, "program"])}  `, () =>
      findProgramFile(baseline.program as string, kind.id, folders.baselines),
    );
    return { ...baseline, program, name: baseline.name ?? parse(program).name };
  });
  const code = declaredDigest(declared);
  const scoredHere = spec.baselines.findIndex(({ outputs }) => outputs);
  if (code && scoredHere >= 0)
    throw new InputError(
      `${locate(["baselines", scoredHere, "outputs"])}  ranking runs none of a task's own code, so add these with "podium import"`,
    );
  const unbounded = metrics.findIndex(({ better, range }) =>
    better === "lower" ? range[0] < 0 : range[1] === Infinity,
  );
  if (spec.aggregate === "skill" && unbounded >= 0)
    throw new InputError(
      `${locate(["metrics", unbounded])}  skill is a ratio of errors, so it needs a "range" that starts at 0 if lower is better, or has an upper end if higher is`,
    );
  checkReference({ ...spec, baselines }, locate);
  const versions = Object.fromEntries(metrics.map(({ id, version }) => [id, version]));
  const fingerprint = digestOf({ kind: kind.id, protocol: spec.protocol, metrics: versions, code });
  return {
    ...spec,
    id: taskIdOf(layers[0].path),
    role: "role" in layers[0].value ? spec.role : undefined,
    file: layers[0].path,
    folders,
    kind,
    declared,
    metrics,
    baselines,
    boards: stillHolds("boards") ? spec.boards : [],
    fingerprint,
  };
}

/** Every task that can be read, in the order of their ids. One broken task does not hide the others. */
export function loadTasks(): { tasks: Task[]; problems: string[] } {
  const problems: string[] = [];
  const load = (id: string) =>
    unlessBadInput(
      () => loadTask(id),
      (message) => problems.push(message),
    );
  return {
    tasks: taskIds()
      .sort(naturalOrder)
      .flatMap((id) => load(id) ?? []),
    problems,
  };
}

/** A list replaces its base's, so a place inside one is never looked for further down. */
function inList(depth: number, keys: readonly PropertyKey[]): boolean {
  return keys.slice(0, depth).some((key) => typeof key === "number");
}

/** The file, then what it extends, and so on. */
function readLayers(path: string, seen: string[]): YamlFile[] {
  const file = readYaml(path);
  const base = file.value.extends;
  if (typeof base !== "string") return [file];
  const { place } = file.locate(["extends"]);
  const basePath = located(`${place}  `, () => findTaskFile(base, dirname(path)));
  if ([...seen, path].includes(basePath)) throw new InputError(`${place}  "${base}" leads back to this task`);
  return [file, ...readLayers(basePath, [...seen, path])];
}

function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function merge(base: unknown, own: unknown): unknown {
  if (!isMapping(base) || !isMapping(own)) return own;
  return { ...base, ...Object.fromEntries(Object.entries(own).map(([key, value]) => [key, merge(base[key], value)])) };
}

function chooseMetrics(spec: Pick<Spec, "metrics" | "protocol">, kind: Kind, locate: Locate): Metric[] {
  const offered = offeredMetrics(kind, spec.protocol);
  return spec.metrics.map((id, at) => {
    const metric = offered.find((each) => each.id === id);
    if (metric && spec.metrics.indexOf(id) === at) return metric;
    const cause = metric
      ? "is listed twice"
      : `is not reported under this protocol, which has ${offered.map((each) => each.id).join(", ")}`;
    throw new InputError(`${locate(["metrics", at])}  "${id}" ${cause}`);
  });
}

function checkReference(
  { aggregate, reference, baselines }: Pick<Spec, "aggregate" | "reference" | "baselines">,
  locate: Locate,
): void {
  if (aggregate !== "skill") return;
  if (!reference)
    throw new InputError(`${locate(["aggregate"])}  skill needs "reference": the name of a baseline program`);
  const names = baselines.flatMap(({ program, name }) => (program ? [name as string] : []));
  if (!names.includes(reference))
    throw new InputError(`${locate(["reference"])}  ${unknownName("baseline program", reference, names)}`);
}
