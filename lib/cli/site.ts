import { site } from "../api/site.ts";
import { command, flag, text, words } from "./options.ts";
import { print, tell } from "./terminal.ts";

export default command({
  positionals: { tasks: words("Only these tasks [default: this folder's, or else the packaged ones]") },
  options: {
    out: text("The folder to build into [default: public]"),
    title: text("The site's name [default: Podium]"),
    url: text("Where it will be served, for badges and citations"),
    repository: text("The address of the repository that takes submissions"),
    all: flag("The packaged tasks too, beside this folder's"),
    templates: text("A folder of templates that replace the packaged ones"),
    force: flag("Replace files of the same name that no build wrote"),
  },
  examples: {
    "site --out public": "This folder's leaderboards",
    'site sensors --title "Sensor benchmark"': "One task, under your own name",
  },
  async handler(args) {
    const { index, pages, notices } = await site(args.tasks, args);
    tell(...notices, `Built ${pages} pages. Open:`);
    print(index);
  },
});
