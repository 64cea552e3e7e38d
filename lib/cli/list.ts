import { listTasks } from "../api/tasks.ts";
import { textTable } from "../views/text.ts";
import { command, json } from "./options.ts";
import { show, tell } from "./terminal.ts";

export default command({
  options: { json },
  examples: { list: "The packaged tasks, and those in ./tasks" },
  async handler(args) {
    const { tasks, problems } = listTasks();
    const rows = tasks.map(({ id, kind, metrics, title }) => [id, kind, metrics[0], title]);
    tell(...problems);
    show(args, tasks, () => textTable([["task", "kind", "ranked by", "title"], ...rows], "llll"));
    if (problems.length > 0) process.exitCode = 2;
  },
});
