// The private copy of a program's files, which is all of the user's that its host gets to see.
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { draftIn } from "../system/drafts.ts";
import { InputError } from "../system/errors.ts";
import { isInside } from "../system/paths.ts";
import { cannotWrite } from "../system/write.ts";

/** Writes the files, and links to others, into a new temporary folder, and returns that. */
export function stage(files: Record<string, string>, links: Record<string, string> = {}): string {
  const home = resolve(tmpdir());
  let folder: string | undefined;
  try {
    const draft = draftIn(home);
    mkdirSync(draft, { mode: 0o700 });
    folder = draft;
    for (const [name, source] of Object.entries({ ...files, ...links })) {
      const path = join(folder, name);
      if (!isInside(path, folder))
        throw new InputError(`${name}: a program's file must lie inside the program's folder`);
      mkdirSync(dirname(path), { recursive: true });
      if (Object.hasOwn(links, name)) symlinkSync(source, path);
      else writeFileSync(path, source);
    }
    return folder;
  } catch (error) {
    if (folder) unstage(folder);
    throw error instanceof InputError
      ? error
      : cannotWrite(home, error, "TMPDIR names another folder for temporary files");
  }
}

export function unstage(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
}

/** Systems clear out their temporary folders, and a program that then fails is not to blame. */
export function checkStaged(folder: string, names: string[]): void {
  if (names.every((name) => existsSync(join(folder, name)))) return;
  throw new InputError(
    `the program's copy in ${dirname(folder)} was removed during the run; the same command resumes it`,
  );
}
