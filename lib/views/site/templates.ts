import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import Handlebars from "handlebars";
import { InputError, unknownName } from "../../system/errors.ts";
import { packageRoot, shownPath } from "../../system/paths.ts";

export interface Templates {
  /** Fills `<name>.hbs`. Every template is also a partial of that name. */
  render(name: string, view: object): string;
  /** The stylesheet, the script or the icon. */
  asset(name: string): string;
}

const PACKAGED = join(packageRoot, "site");
const THEME_FILE = /^[^.].*\.(hbs|css|js|svg)$/;

/** The files of `site/`, each replaced by the one of the same name in `overrides`. */
export function loadTemplates(overrides?: string): Templates {
  const paths = new Map(readdirSync(PACKAGED).map((name) => [name, join(PACKAGED, name)]));
  if (overrides !== undefined) {
    if (!statSync(overrides, { throwIfNoEntry: false })?.isDirectory())
      throw new InputError(`--templates ${overrides}: no such folder`);
    for (const name of readdirSync(overrides).filter((each) => THEME_FILE.test(each))) {
      const path = join(overrides, name);
      if (!paths.has(name)) throw new InputError(`${path}: ${unknownName("template", name, [...paths.keys()])}`);
      paths.set(name, path);
    }
  }
  const asset = (name: string) => new TextDecoder().decode(readFileSync(paths.get(name) as string));
  const engine = Handlebars.create();
  // Every link is relative, so that the site works from a folder and under any path.
  engine.registerHelper("link", (path, { data }) => data.root.root + path);
  for (const [name, path] of paths) {
    if (!name.endsWith(".hbs")) continue;
    // Indenting a partial's output would change the source code inside it.
    const template = engine.compile(asset(name), {
      preventIndent: true,
      knownHelpers: { link: true },
      knownHelpersOnly: true,
    });
    engine.registerPartial(name.slice(0, -".hbs".length), (view, options) => {
      try {
        return template(view, options);
      } catch (error) {
        throw error instanceof InputError ? error : new InputError(`${shownPath(path)}: ${(error as Error).message}`);
      }
    });
  }
  // Trimming also makes V8 join a page's thousands of pieces now, instead of carrying them through each collection.
  return { render: (name, view) => `${engine.partials[name](view).trim()}\n`, asset };
}
