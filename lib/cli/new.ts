import { dirname, parse } from "node:path";
import { kindNamed } from "../kinds/registry.ts";
import { shellWord } from "../system/names.ts";
import { shownPath } from "../system/paths.ts";
import { newKind, newMetric, newProgram, newTask } from "../task/scaffold.ts";
import { command, text, word } from "./options.ts";
import { print } from "./terminal.ts";

export default command({
  positionals: {
    what: { choices: ["program", "task", "metric", "kind"], demandOption: true },
    name: word("A program's file (.py or .ts), or an id; a metric or kind is in Python unless that ends in .ts"),
  },
  options: {
    kind: { ...text("The kind of problem"), default: "anomaly" },
    template: text("Another starter, such as tsb-ad: an adapter for TSB-AD's detector classes"),
  },
  examples: {
    "new program detector.py": "A NumPy anomaly detector",
    "new task sensors": "tasks/sensors.yaml, with sample data",
    "new metric early-recall": "tasks/early-recall.py, and a task that ranks by it",
    "new kind demand": "tasks/demand.py, a forecasting problem to make your own",
  },
  async handler({ what, name, kind, template }) {
    const write = { program: newProgram, task: newTask, metric: newMetric, kind: newKind }[what];
    const written = write(name, kind, template).map(shownPath);
    const byId = dirname(written[0]) === "tasks" && parse(written[0]).name;
    const next = what === "program" ? [kindNamed(kind).demo, written[0]] : [byId || written[0]];
    print(...written.map((path) => `wrote ${path}`), `next: podium run ${next.map(shellWord).join(" ")}`);
  },
});
