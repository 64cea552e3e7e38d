import { kindNamed } from "../kinds/registry.ts";
import { shellWord } from "../system/names.ts";
import { shownPath } from "../system/paths.ts";
import { newProgram, newTask } from "../task/scaffold.ts";
import { command, text, word } from "./options.ts";
import { print } from "./terminal.ts";

export default command({
  positionals: {
    what: { choices: ["program", "task"], demandOption: true },
    name: word("A program's file (.py or .ts), or a task's id"),
  },
  options: {
    kind: { ...text("The kind of problem"), default: "anomaly" },
    template: text("Another starter, such as tsb-ad: an adapter for TSB-AD's detector classes"),
  },
  examples: {
    "new program detector.py": "A NumPy anomaly detector",
    "new task sensors": "tasks/sensors.yaml, with sample data",
  },
  async handler({ what, name, kind, template }) {
    const written = (what === "task" ? newTask(name, kind) : newProgram(name, kind, template)).map(shownPath);
    const next = what === "task" ? shellWord(name) : `${kindNamed(kind).demo} ${shellWord(written[0])}`;
    print(...written.map((path) => `wrote ${path}`), `next: podium run ${next}`);
  },
});
