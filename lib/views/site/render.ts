import type { Page } from "./addresses.ts";
import { loadTemplates } from "./templates.ts";

/** What all the pages of a site have in common. */
export interface Look {
  title?: string;
  /** Where the site will be served, which badges and citations need. */
  url?: string;
  /** The repository that holds the leaderboards, which the page on submitting links to. */
  repository?: string;
  /** A folder whose files replace those of the same name in `site/`. */
  templates?: string;
}

export function rendererFor({ title: siteTitle = "Podium", url: address, repository, templates }: Look) {
  const url = address?.replace(/\/?$/, "/");
  const { render, asset } = loadTemplates(templates);
  /** The page at each of its addresses, and its downloads. */
  function filesOf({ path, also, template, content: own, downloads = [] }: Page): [path: string, text: string][] {
    const pages = (also ? [path, also] : [path]).map((at): [string, string] => {
      const whole = { ...own, siteTitle, url, repository, path, root: "../".repeat(at.split("/").length - 1) };
      const content = render(template, whole);
      return [at, at.endsWith(".html") ? render("layout", { ...whole, content }) : content];
    });
    return [...pages, ...downloads.map(({ href, text }): [string, string] => [href, text()])];
  }
  return { filesOf, asset };
}
