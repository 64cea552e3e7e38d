// Reading the kind and the metrics that a task declares, with the text of their files.
import { readFileSync, statSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import * as z from "zod";
import { digestOf } from "../data/digest.ts";
import {
  type Declared,
  type DeclaredMetric,
  generatorSchema,
  kindSchema,
  metricSchema,
} from "../kinds/declared/spec.ts";
import type { Kind } from "../kinds/kind.ts";
import { KINDS, kindOf } from "../kinds/registry.ts";
import { InputError } from "../system/errors.ts";
import { isInside, shownPath } from "../system/paths.ts";
import { checked, type Locate } from "./issues.ts";
import type { KeyPath } from "./yaml-file.ts";

const MOST_BYTES = 2 ** 20;

/** `folderOf` gives the folder of the file that sets a key, where its paths start. */
export function readDeclared(
  task: Record<string, unknown>,
  locate: Locate,
  folderOf: (key: string, inner?: PropertyKey) => string,
): Declared {
  const sources: Declared["sources"] = {};

  /** The declaration at these keys, once its sources are read. */
  function read<Spec extends Pick<DeclaredMetric, "file" | "include">>(
    schema: z.ZodType<Spec>,
    value: unknown,
    at: KeyPath,
  ) {
    const spec = checked(schema, value, (keys, part) => locate([...at, ...keys], part));
    const folder = folderOf(at[0] as string, at[1]);
    const main = resolve(folder, spec.file);
    const files = [spec.file, ...spec.include].map((given, index) => {
      const path = resolve(folder, given);
      const place = locate(index === 0 ? [...at, "file"] : [...at, "include", index - 1]);
      const name = isInside(path, dirname(main)) ? relative(dirname(main), path).replaceAll(sep, "/") : basename(path);
      return [name, readSource(path, place)];
    });
    const file = shownPath(main);
    sources[file] = { ...sources[file], ...Object.fromEntries(files) };
    return { ...spec, file };
  }

  const isMapping = (value: unknown) => typeof value === "object" && value !== null;
  const kind = isMapping(task.kind)
    ? read(kindSchema, task.kind, ["kind"])
    : checked(z.object({ kind: z.enum(KINDS.map(({ id }) => id)) }), task, locate).kind;
  const listed = Array.isArray(task.metrics) ? task.metrics : [];
  const metrics = listed.flatMap((each, at) => (isMapping(each) ? read(metricSchema, each, ["metrics", at]) : []));
  const base = kindOf({ kind, metrics: [], sources });
  if (typeof kind !== "string" && KINDS.some(({ id }) => id === base.id))
    throw new InputError(`${locate(["kind", "function"])}  "${base.id}" is a packaged kind; choose another name`);
  const taken = listed.findIndex((each) => base.metrics.some(({ id }) => id === each?.id));
  if (taken >= 0)
    throw new InputError(
      `${locate(["metrics", taken, "id"])}  "${listed[taken].id}" is a packaged metric; choose another id`,
    );
  const own = base.validation?.generated && (task.objective as Declared | null)?.generator;
  const generator = own ? read(generatorSchema, own, ["objective", "generator"]) : undefined;
  return { kind, metrics, generator, sources };
}

/** The task with each declaration replaced by its id, which is all that the rest of its schema needs. */
export function namesOnly(task: Record<string, unknown>, kind: Kind): object {
  const metrics = Array.isArray(task.metrics) ? task.metrics.map((each) => each?.id ?? each) : task.metrics;
  return { ...task, kind: kind.id, metrics };
}

function readSource(path: string, place: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  const refusal = !stats?.isFile()
    ? "no such file"
    : stats.size > MOST_BYTES
      ? "larger than the limit of 1 MiB"
      : isInside(path, resolve("leaderboards")) && "an entry cannot supply a task's code";
  if (refusal) throw new InputError(`${place}  ${shownPath(path)}: ${refusal}`);
  // A checkout may change the line ends, which must not make entries stale.
  return new TextDecoder().decode(readFileSync(path)).replace(/\r\n?/g, "\n");
}

/** Covers what can change a figure, and no path or title. Undefined for a task without code. */
export function declaredDigest({ kind, metrics, sources }: Declared): string | undefined {
  if (metrics.length === 0) return undefined;
  const own = typeof kind === "string" ? undefined : [kind.returns, sources[kind.file]];
  const byId = metrics.map(({ id, better, range, file }) => [id, [better, range, sources[file]]]);
  return digestOf([own, Object.fromEntries(byId)]);
}
