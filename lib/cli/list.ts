import { naturalOrder } from "../system/names.ts";
import { command, jsonOption } from "./options.ts";
import { print, printJson, tell, textTable } from "./terminal.ts";

export const list = command({
  command: "list",
  describe: "Show the tasks",
  builder: (yargs) =>
    yargs.options({ json: jsonOption }).example("$0 list", "The packaged tasks, and those in ./tasks"),
  async handler({ json }) {
    const { InputError } = await import("../system/errors.ts");
    const { taskIds } = await import("../task/find.ts");
    const { loadTask } = await import("../task/task.ts");
    const tasks = taskIds().flatMap((name) => {
      try {
        const { id, kind, title, metrics, file } = loadTask(name);
        return [{ id, kind: kind.id, title, metrics: metrics.map((metric) => metric.id), file }];
      } catch (error) {
        // One broken task should not hide the others.
        if (!(error instanceof InputError)) throw error;
        tell(error.message);
        process.exitCode = 2;
        return [];
      }
    });
    tasks.sort((a, b) => a.kind.localeCompare(b.kind) || naturalOrder(a.id, b.id));
    if (json) return printJson(tasks);
    print(
      ...textTable(
        [
          ["task", "kind", "ranked by", "title"],
          ...tasks.map(({ id, kind, metrics, title }) => [id, kind, metrics[0], title]),
        ],
        "llll",
      ),
    );
  },
});
