import { needNamed } from "../system/errors.ts";
import { anomaly } from "./anomaly/index.ts";
import type { Code } from "./declared/code.ts";
import { withGenerator } from "./declared/generator.ts";
import { declaredKind } from "./declared/kind.ts";
import { withMetrics } from "./declared/metrics.ts";
import type { Declared } from "./declared/spec.ts";
import { events } from "./events/index.ts";
import { imputation } from "./imputation/index.ts";
import { jump } from "./jump/index.ts";
import type { Kind } from "./kind.ts";

/** A packaged kind has a demo, starters, and `podium score`. */
export type PackagedKind = Kind & Required<Pick<Kind, "demo" | "scoreFile">>;

export const KINDS = [anomaly, events, jump, imputation] as PackagedKind[];

export function kindNamed(id: string): PackagedKind {
  return needNamed("kind", id, KINDS);
}

/** A task's kind, with its own metrics. Only with `code` can it split and score cases by the task's own functions. */
export function kindOf(declared: Declared, code?: Code): Kind {
  const { kind, sources } = declared;
  const base =
    typeof kind === "string" ? kindNamed(kind) : declaredKind(kind, Object.values(sources[kind.file])[0], code as Code);
  return withGenerator(declared.metrics.length > 0 ? withMetrics(base, declared, code) : base, declared, code);
}
