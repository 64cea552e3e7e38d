// A kind whose validation cases come from the task's own `generate(train, seed)`.
import { digestOf } from "../../data/digest.ts";
import type { Kind } from "../kind.ts";
import { type Code, callNeeded, TaskFault } from "./code.ts";
import type { Declared } from "./spec.ts";

export function withGenerator(kind: Kind, { generator, sources }: Declared, code?: Code): Kind {
  const { validation } = kind;
  if (!generator || !validation?.generated || !code) return kind;
  const { file } = generator;
  const { input, toCase } = validation.generated;
  const digest = digestOf(sources[file]);
  return {
    ...kind,
    validation: {
      ...validation,
      origin: () => `training parts, by ${file}`,
      // Cached results and a run's identity rest on the trial, so that covers the code.
      cases: (here, objective, seed, ...rest) =>
        validation
          .cases(here, objective, seed, ...rest)
          .map((each, at) => ({ ...each, trial: { generator: digest, seed: 2 * at + (seed & 1) } })),
      async derive(data, trial) {
        const made = await callNeeded(code, file, "generate", input(data), (trial as { seed: number }).seed);
        const result = toCase(made);
        if (typeof result === "string") throw new TaskFault(file, `returned from generate ${result}`);
        return result;
      },
    },
  };
}
