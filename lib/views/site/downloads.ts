import { folderOf } from "../../entries/places.ts";
import { printedTable } from "../board-table.ts";
import { csv } from "../csv.ts";
import { json } from "../json.ts";
import { latex } from "../latex/float.ts";
import type { View } from "../view.ts";
import { tablePath } from "./addresses.ts";

/** A page's tables, as `podium rank` prints them for its board and metric. */
export function downloadsOf(given: View) {
  const view = { ...given, family: undefined };
  const [name, isFirst] = [folderOf(view.metric.id), view.metric.id === view.standings.metrics[0].id];
  const file = (title: string, path: string, text: () => string) => ({ title, href: tablePath(view, path), text });
  const tex = (families: boolean) => () => latex(printedTable(view, { families, brief: true }));
  return {
    downloads: [
      file("CSV", `${name}.csv`, () => csv([view])),
      file("JSON", isFirst ? "standings.json" : `${name}.json`, () => `${JSON.stringify(json([view]))}\n`),
      file("LaTeX", `${name}.tex`, tex(false)),
    ],
    familyDownloads: [
      file("CSV", isFirst ? "families.csv" : `${name}-families.csv`, () =>
        csv([view], { families: true, oneMetric: !isFirst }),
      ),
      file("LaTeX", `${name}-families.tex`, tex(true)),
    ],
  };
}
