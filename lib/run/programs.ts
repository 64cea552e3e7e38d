import { type Program, type ProgramOptions, programDigest, readProgram } from "../sandbox/program.ts";
import { InputError } from "../system/errors.ts";
import { findProgramFile } from "../task/programs.ts";
import type { Task } from "../task/task.ts";

/** A program given by the name of one of the task's baselines, by that of a packaged program, or by its path. */
export function findProgram(task: Task, given: string, options: ProgramOptions = {}): Program {
  const baseline = task.baselines.find(({ program, name }) => program && name === given);
  if (!baseline) return readProgram(findProgramFile(given, task.kind.id), options);
  return readProgram(baseline.program as string, {
    name: given,
    ...options,
    params: { ...baseline.params, ...options.params },
  });
}

/** The program that the task measures skill against, if it ranks by skill. */
export function referenceOf(task: Task): Program | undefined {
  return task.aggregate === "skill" ? findProgram(task, task.reference as string) : undefined;
}

/** The reference is known by its source and settings, and never by its name. */
export function isReference(task: Task): (program?: Program) => boolean {
  const reference = referenceOf(task);
  const digest = reference && programDigest(reference);
  return (program) => program !== undefined && programDigest(program) === digest;
}

/** The named programs, or with none the task's baselines. Two with one name are told apart by their paths. */
export function choosePrograms(task: Task, given: string[], options: ProgramOptions): Program[] {
  const wanted =
    given.length > 0
      ? [...new Set(given)]
      : task.baselines.flatMap(({ program, name }) => (program ? [name as string] : []));
  if (wanted.length === 0) throw new InputError(`name a program to run; ${task.id} has no baseline programs`);
  const programs = wanted.map((each) => findProgram(task, each, options));
  return programs.map((program, at) =>
    programs.some((other) => other !== program && other.name === program.name)
      ? { ...program, name: wanted[at] }
      : program,
  );
}
