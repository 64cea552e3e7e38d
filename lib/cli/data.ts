import { taskData } from "../api/tasks.ts";
import { describeCoverage } from "../ranking/coverage.ts";
import { paragraphs, printable, textTable } from "../views/text.ts";
import { caseOptions, command, flag, jobs, json, task } from "./options.ts";
import { optionsOf, show, tell } from "./terminal.ts";

export default command({
  positionals: { task },
  options: {
    fetch: flag("Download what is missing"),
    check: flag("Parse every case, and compare it with the task's lock"),
    lock: flag("Pin the values of the cases that are here"),
    ...{ ...caseOptions, jobs, json },
  },
  examples: {
    "data tsb-ad-u": "What is here, by family",
    "data tsb-ad-u --fetch --check": "Download the rest, and parse it all",
  },
  async handler(args) {
    const data = await taskData(args.task, optionsOf(args));
    const { title, coverage, found, missing, lock, pinned, changed = [], notes = [] } = data;
    const rows = Object.entries(coverage.families).map(([family, { have, of }]) => [
      family,
      String(have),
      String(of - have),
    ]);
    const checked = args.lock
      ? `pinned ${pinned} cases in ${lock}`
      : `${coverage.have} cases parse; ${pinned} match the lock, ${changed.length} differ from it`;
    const sections = [
      [printable(`${title}: ${describeCoverage(coverage)}`)],
      textTable([["family", "here", "missing"], ...rows], "l"),
      [
        ...Object.entries(found).map(([path, place]) => `${path} is at ${place}`),
        ...missing,
        ...(lock ? [checked] : []),
      ],
    ];
    show(args, data, () => paragraphs(sections), changed.length === 0 && !(args.fetch && missing.length > 0));
    if (!args.json) tell(...notes, ...changed.map((id) => `${id}: its values are not the ones that ${lock} pins`));
  },
});
