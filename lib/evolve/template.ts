import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Handlebars from "handlebars";
import { InputError, unknownName } from "../system/errors.ts";
import { packageRoot, shownPath } from "../system/paths.ts";

export const TEMPLATES = join(packageRoot, "lib/evolve/templates");
const SUFFIX = ".md.hbs";

export type Render = (name: string, view: object) => string;

const figure = (value: unknown, digits = 4) =>
  typeof value === "number" ? String(Number(value.toPrecision(digits))) : "undefined";

const HELPERS = {
  figure: (value: unknown) => figure(value),
  rough: (value: unknown) => figure(value, 2),
  signed: (value: number) => `${value > 0 ? "+" : ""}${figure(value, 2)}`,
  // Longer than any run of backticks inside, so that the text cannot end its own block.
  fenced(text: string, language: string) {
    const fence = (text.match(/`{3,}/g) ?? []).reduce((most, run) => (run.length > most.length ? run : most), "``");
    return `${fence}\`${language}\n${text.trimEnd()}\n${fence}\``;
  },
};

const filesIn = (folder: string) =>
  readdirSync(folder).flatMap((file) =>
    file.endsWith(".hbs") && !file.startsWith(".") ? [[file, join(folder, file)] as const] : [],
  );

/** The packaged templates, of which those in the user's `folder` replace theirs. Each is also a partial. */
export function loadTemplates(folder?: string): Render {
  const paths = new Map(filesIn(TEMPLATES));
  const own = folder === undefined ? [] : filesIn(folder);
  if (folder !== undefined && own.length === 0)
    throw new InputError(`--templates ${shownPath(folder)}: it has none of ${[...paths.keys()].join(", ")}`);
  for (const [file, path] of own) {
    if (!paths.has(file))
      throw new InputError(`${shownPath(path)}: ${unknownName("template", file, [...paths.keys()])}`);
    paths.set(file, path);
  }
  const handlebars = Handlebars.create();
  handlebars.registerHelper(HELPERS);
  function blaming<Value>(path: string, work: () => Value): Value {
    try {
      return work();
    } catch (error) {
      throw folder && !(error instanceof InputError)
        ? new InputError(`${shownPath(path)}: ${(error as Error).message}`)
        : error;
    }
  }
  for (const [file, path] of paths) {
    const text = new TextDecoder().decode(readFileSync(path)).trimEnd();
    // Values go into prompts as they are.
    const template = handlebars.compile(
      blaming(path, () => handlebars.parse(text)),
      { noEscape: true },
    );
    handlebars.registerPartial(file.slice(0, -SUFFIX.length), (view, options) =>
      blaming(path, () => template(view, options)),
    );
  }
  return (name, view) => handlebars.partials[name](view).trim();
}
