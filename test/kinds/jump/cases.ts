import { createFinder } from "../../../lib/data/find/finder.ts";
import { jump } from "../../../lib/kinds/jump/index.ts";
import { folderWith } from "../../support.ts";

/** The cases of one dataset, whose files are these. */
export async function casesOf(dataset, files = {}) {
  return jump.listCases(jump.dataset.parse(dataset), {}, createFinder(folderWith(files)));
}
