import { readFileSync } from "node:fs";
import { join } from "node:path";
import Handlebars from "handlebars";
import { packageRoot } from "../system/paths.ts";

const handlebars = Handlebars.create();
const compiled = new Map<string, Handlebars.TemplateDelegate>();

export function templateText(name: string): string {
  return readFileSync(join(packageRoot, "lib/evolve/templates", name), "utf8");
}

handlebars.registerHelper({
  figure: (value: unknown) => (typeof value === "number" ? String(Number(value.toPrecision(4))) : "undefined"),
  // Longer than any run of backticks inside, so that the text cannot end its own block.
  fenced(text: string, language: string) {
    const fence = (text.match(/`{3,}/g) ?? []).reduce((most, run) => (run.length > most.length ? run : most), "``");
    return `${fence}\`${language}\n${text.trimEnd()}\n${fence}\``;
  },
});
handlebars.registerPartial("outcome", templateText("outcome.md.hbs").trimEnd());

/** Values are escaped in HTML templates, and go into prompts as they are. */
export function render(name: string, view: object): string {
  const template =
    compiled.get(name) ?? handlebars.compile(templateText(`${name}.hbs`), { noEscape: !name.endsWith(".html") });
  compiled.set(name, template);
  return template(view);
}
