import { folderOf } from "../../entries/places.ts";
import { csv } from "../csv.ts";
import { json } from "../json.ts";
import { latex } from "../latex.ts";
import { printedTable } from "../table.ts";
import type { View } from "../view.ts";
import { boardFolder } from "./addresses.ts";

/** A page's tables, as `podium rank` prints them. Each is made on demand, since a board's pages share some files. */
export function downloadsOf(view: View) {
  const first = [{ ...view, metric: view.standings.metrics[0] }];
  const name = folderOf(view.metric.id);
  const file = (title: string, path: string, text: () => string) => ({
    title,
    href: `${boardFolder(view)}/tables/${path}`,
    text,
  });
  const tex = (families: boolean) => () => latex(printedTable(view, { families, brief: true }));
  return {
    downloads: [
      file("CSV", `${name}.csv`, () => csv([view])),
      file("JSON", "standings.json", () => `${JSON.stringify(json(first))}\n`),
      file("LaTeX", `${name}.tex`, tex(false)),
    ],
    familyDownloads: [
      file("CSV", "families.csv", () => csv(first, true)),
      file("LaTeX", `${name}-families.tex`, tex(true)),
    ],
  };
}
