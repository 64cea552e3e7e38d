import { folderOf } from "../../entries/entry.ts";
import { csv } from "../csv.ts";
import { json } from "../json.ts";
import { latex } from "../latex.ts";
import { tableOf } from "../table.ts";
import { boardFolder, type Place } from "./addresses.ts";

export interface Download {
  title: string;
  href: string;
  /** It has a column or a line for each family. */
  families: boolean;
  /** Made on demand, since the pages of a board's metrics share some files. */
  text(): string;
}

/** A page's tables, as `podium rank` prints them. */
export function downloadsOf(place: Place): Download[] {
  const { standings, board } = place;
  const metric = place.metric.id;
  const folder = `${boardFolder(place)}/tables`;
  const page = `${folder}/${folderOf(metric)}`;
  const tex = (families: boolean) => () => latex(tableOf(standings, board, { metric, families, brief: true }));
  return [
    { title: "CSV", href: `${page}.csv`, families: false, text: () => csv(standings, [board], { metric }) },
    {
      title: "JSON",
      href: `${folder}/standings.json`,
      families: false,
      text: () => `${JSON.stringify(json(standings, [board]))}\n`,
    },
    { title: "LaTeX", href: `${page}.tex`, families: false, text: tex(false) },
    {
      title: "CSV",
      href: `${folder}/families.csv`,
      families: true,
      text: () => csv(standings, [board], { families: true }),
    },
    { title: "LaTeX", href: `${page}-families.tex`, families: true, text: tex(true) },
  ];
}
