import { findProgram } from "../run/programs.ts";
import { type Language, type Program, type ProgramOptions, readProgram } from "../sandbox/program.ts";
import { InputError } from "../system/errors.ts";
import { starterOf } from "../task/scaffold.ts";
import type { Task } from "../task/task.ts";
import { BadEdit, splitBlocks } from "./blocks.ts";

export interface StartOptions extends Pick<ProgramOptions, "include" | "params"> {
  /** A file, or a packaged program's name. By default the kind's starter. */
  from?: string;
  language?: Language;
}

/** The program that a search begins with. */
export function startingProgram(task: Task, { from, language, include, params }: StartOptions): Program {
  const options = { include, params };
  const program = from
    ? findProgram(task, from, options)
    : readProgram(starterOf(task, language && { python: ".py", typescript: ".ts" }[language]), options);
  if (language && program.language !== language) throw new InputError(`${program.main} is not a ${language} program`);
  try {
    splitBlocks(program.files[program.main]);
  } catch (error) {
    throw error instanceof BadEdit ? new InputError(`${program.main}: ${error.message}`) : error;
  }
  return program;
}
