import type { ArgumentsCamelCase, Argv, CommandModule } from "yargs";
import { InputError } from "../system/errors.ts";

/** Gives a command's handler the types of the options that its builder declares. */
export function command<Options>(module: {
  command: string;
  describe: string;
  builder(yargs: Argv): Argv<Options>;
  handler(args: ArgumentsCamelCase<Options>): Promise<void>;
}): CommandModule<object, Options> {
  return module;
}

export const taskPositional = {
  type: "string",
  demandOption: true,
  describe: "A task's id, or its YAML file",
} as const;
export const jsonOption = { type: "boolean", describe: "Print JSON" } as const;

export const textOption = (describe: string) => ({ type: "string", requiresArg: true, describe }) as const;
export const numberOption = (describe: string) => ({ type: "number", requiresArg: true, describe }) as const;

/** Text that may be given in several flags. */
export const textsOption = (describe: string) => ({ ...textOption(describe), array: true }) as const;

/** A list that may be given in several flags, or with commas. */
export function listOption(describe: string) {
  return {
    ...textsOption(describe),
    coerce: (values: string[]) => values.flatMap((value) => value.split(",")),
  } as const;
}

export function toleranceOption(describe: string) {
  const coerce = (tolerance: number) => {
    if (tolerance >= 0 && tolerance < 1) return tolerance;
    throw new InputError("--tolerance takes a number from 0 to below 1");
  };
  return { ...numberOption(describe), coerce } as const;
}

export function countOption(name: string, describe: string, most: number, least = 1) {
  const coerce = (count: number) => {
    if (!Number.isInteger(count) || count < least || count > most)
      throw new InputError(`--${name} takes a whole number from ${least} to ${most}`);
    return count;
  };
  return { ...numberOption(describe), coerce } as const;
}

/** `name=value` pairs. */
export function pairsOf(flag: string, pairs: string[] = []): [string, string][] {
  return pairs.map((pair) => {
    const at = pair.indexOf("=");
    if (at < 1) throw new InputError(`--${flag} takes name=value, not "${pair}"`);
    return [pair.slice(0, at), pair.slice(at + 1)];
  });
}

export const caseOptions = {
  family: listOption("Only these families"),
  case: listOption("Only these cases: ids, or how they begin"),
} as const;

export const jobsOption = countOption("jobs", "How many cases to run at once [default: one a core]", 1024);

/** For every command that takes a program of the user's. */
export const programOptions = {
  include: textsOption("A module or package of your own that the program imports"),
  param: textsOption("A setting for the program, as name=value"),
  seeds: countOption("seeds", "Repeat with the seeds 0 to N-1", 1000),
} as const;

/** For every command that runs programs. */
export const runnerOptions = {
  jobs: jobsOption,
  timeout: {
    type: "number",
    requiresArg: true,
    describe: "Seconds a case, in place of the task's limit",
    coerce(seconds: number) {
      if (!(seconds > 0)) throw new InputError("--timeout takes a number of seconds above 0");
      return seconds;
    },
  },
  cache: { type: "boolean", default: true, describe: "Reuse earlier results; --no-cache runs every case" },
  sandbox: { type: "boolean", default: true, describe: "--no-sandbox gives programs your files and network" },
} as const;

/** A setting's value is JSON where it reads as that (Python's True, False and None too), and otherwise text. */
function settingOf(text: string): unknown {
  try {
    return JSON.parse({ True: "true", False: "false", None: "null" }[text] ?? text.replace(/^(-?)\./, "$10."));
  } catch {
    return text;
  }
}

export function settingsOf(flag: string, pairs?: string[]): Record<string, unknown> {
  return Object.fromEntries(pairsOf(flag, pairs).map(([name, text]) => [name, settingOf(text)]));
}

export function programSettings(args: { include?: string[]; param?: string[] }) {
  return { include: args.include, params: settingsOf("param", args.param) };
}

export function runSettings(args: { seeds?: number; timeout?: number; cache?: boolean; sandbox?: boolean }) {
  const seeds = Array.from({ length: args.seeds ?? 1 }, (_, seed) => seed);
  return {
    seeds,
    seconds: args.timeout,
    cache: args.cache,
    sandbox: args.sandbox === false ? ("off" as const) : ("on" as const),
  };
}

/** yargs makes a list of any option that is repeated, and false of any that is negated, whatever its type. */
export function checkTypes(args: Record<string, unknown>, declared: unknown): true {
  const { key, array, boolean } = declared as { key: object; array: string[]; boolean: string[] };
  for (const name of Object.keys(key).filter((each) => !boolean.includes(each))) {
    if ([args[name]].flat().includes(false))
      throw new InputError(`--${name} takes a value, so there is no --no-${name}`);
    if (Array.isArray(args[name]) && !array.includes(name)) throw new InputError(`--${name} may be given only once`);
  }
  return true;
}
