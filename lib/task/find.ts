import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { InputError, unknownName } from "../system/errors.ts";
import { roots, shownPath } from "../system/paths.ts";

const YAML = /\.ya?ml$/i;

export function taskIdOf(path: string): string {
  return basename(path).replace(YAML, "");
}

const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory();

/** Those in `tasks/` and its folders, in the workspace and then the package. A leading `_` marks a base. */
function taskPaths(): string[] {
  const within = (folder: string) => readdirSync(folder).map((name) => join(folder, name));
  return roots()
    .map((root) => join(root, "tasks"))
    .filter(isFolder)
    .flatMap((top) => [top, ...within(top).filter(isFolder)])
    .flatMap(within)
    .filter((path) => YAML.test(path) && !/^[_.]/.test(basename(path)));
}

export function taskIds(): string[] {
  return [...new Set(taskPaths().map(taskIdOf))];
}

/** The file of a task that is given by id, or by its path from `folder`. */
export function findTaskFile(task: string, folder = "."): string {
  if (YAML.test(task)) {
    const path = resolve(folder, task);
    if (!existsSync(path)) throw new InputError(`${shownPath(path)}: no such file`);
    return path;
  }
  const [path, other] = taskPaths().filter((each) => taskIdOf(each) === task);
  if (!path) throw new InputError(unknownName("task", task, taskIds()));
  // Entries are filed under the id, so two tasks must never share one.
  if (other) throw new InputError(`${shownPath(path)} and ${shownPath(other)} are both the task "${task}"; rename one`);
  return path;
}
