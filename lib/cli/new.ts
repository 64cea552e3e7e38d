import { shellWord } from "../system/names.ts";
import { command } from "./options.ts";
import { print } from "./terminal.ts";

export const scaffold = command({
  command: "new <what> <name>",
  describe: "Write a working starter program or task",
  builder: (yargs) =>
    yargs
      .positional("what", { choices: ["program", "task"] as const, demandOption: true })
      .positional("name", {
        type: "string",
        demandOption: true,
        describe: "A program's file (.py or .ts), or a task's id",
      })
      .options({
        kind: { type: "string", default: "anomaly", describe: "The kind of problem" },
        template: {
          type: "string",
          describe: "Another starter, such as tsb-ad: an adapter for TSB-AD's detector classes",
        },
      })
      .example("$0 new program detector.py", "A NumPy anomaly detector")
      .example("$0 new task sensors", "tasks/sensors.yaml, with sample data"),
  async handler({ what, name, kind: kindId, template }) {
    const { kindNamed } = await import("../kinds/registry.ts");
    const { shownPath } = await import("../system/paths.ts");
    const { newProgram, newTask } = await import("../task/scaffold.ts");
    const kind = kindNamed(kindId);
    const written = (what === "task" ? newTask(kind, name) : newProgram(kind, name, template)).map(shownPath);
    print(
      ...written.map((path) => `wrote ${path}`),
      `next: podium run ${what === "task" ? shellWord(name) : `${kind.demo} ${shellWord(written[0])}`}`,
    );
  },
});
