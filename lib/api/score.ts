import { resolve } from "node:path";
import { fileAt } from "../data/find/files.ts";
import { readingOf, readingSchema } from "../data/reading.ts";
import { kindNamed } from "../kinds/registry.ts";
import type { ScoreOptions } from "../kinds/score-options.ts";
import { checked } from "../task/issues.ts";

/** The metrics of a file of predictions and truth. `explain` adds the working. */
export async function scoreFile(
  file: string,
  options: Partial<Omit<ScoreOptions, "truth">> & { kind?: string; truth?: string; explain?: boolean } = {},
) {
  const [kind, source, own] = [
    kindNamed(options.kind ?? "anomaly"),
    fileAt(resolve(file)),
    {
      columns: {},
      ...options,
      ...checked(readingSchema, readingOf(options), () => "score:"),
      truth: options.truth === undefined ? undefined : fileAt(resolve(options.truth)),
    },
  ];
  const scored = await kind.scoreFile(source, own);
  return {
    kind: kind.id,
    ...scored,
    working: options.explain ? await (await kind.auditor?.())?.explain(source, own) : undefined,
  };
}
