import { existsSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { InputError, unknownName } from "../errors.ts";
import { roots, shownPath } from "../paths.ts";

const YAML = /\.ya?ml$/i;

export function taskIdOf(path: string): string {
  return basename(path).replace(YAML, "");
}

/** Task files by id: `tasks/` and its folders, in the workspace and then the package. A leading `_` marks a base. */
export function taskFiles(): Map<string, string> {
  const files = new Map<string, string>();
  for (const top of roots()
    .map((root) => join(root, "tasks"))
    .filter(existsSync)) {
    const folders = readdirSync(top, { withFileTypes: true }).filter((entry) => entry.isDirectory());
    for (const folder of [top, ...folders.map(({ name }) => join(top, name))]) {
      for (const name of readdirSync(folder).filter((each) => YAML.test(each) && !/^[_.]/.test(each))) {
        const [id, path] = [taskIdOf(name), join(folder, name)];
        const other = files.get(id);
        // Entries are filed under the id, so two tasks must never share one.
        if (other)
          throw new InputError(`${shownPath(other)} and ${shownPath(path)} are both the task "${id}"; rename one`);
        files.set(id, path);
      }
    }
  }
  return files;
}

/** The file of a task that is given by id, or by its path from `folder`. */
export function findTaskFile(task: string, folder = "."): string {
  if (YAML.test(task)) {
    const path = resolve(folder, task);
    if (!existsSync(path)) throw new InputError(`${shownPath(path)}: no such file`);
    return path;
  }
  const files = taskFiles();
  const path = files.get(task);
  if (!path) throw new InputError(unknownName("task", task, [...files.keys()]));
  return path;
}
