import { stemOf } from "../data/files.ts";
import type { Finder } from "../data/finder.ts";
import { needColumn, openTable } from "../data/table.ts";
import type { Scores } from "../metrics/metric.ts";
import type { Task } from "../task/task.ts";

/** One method's per-case figures, quoted from a source. */
export interface Published {
  name: string;
  cite: string;
  cases: Map<string, Scores>;
}

/** TSB-AD's tables end with these facts about each series. */
const NOT_METHODS = [
  "ts_len",
  "anomaly_len",
  "num_anomaly",
  "avg_anomaly_len",
  "anomaly_ratio",
  "point_anomaly",
  "seq_anomaly",
];

/** The methods in the task's per-case tables. The finder notes any table that is not here. */
export async function readPublished(task: Task, finder: Finder): Promise<Published[]> {
  const methods: Published[] = [];
  for (const { scores, metric, cite } of task.baselines) {
    const [file] = (scores && (await finder.find(scores))) ?? [];
    if (!file) continue;
    const table = await openTable(file);
    const key = needColumn(table, "file", "case");
    const columns = [...table.names.keys()].filter((at) => at !== key && !NOT_METHODS.includes(table.names[at]));
    const { texts, numbers } = await table.read({ texts: [key], numbers: columns });
    columns.forEach((column, at) => {
      const figures = texts[0].map((name, row): [string, Scores] => [
        stemOf({ name }),
        { [metric as string]: Number.isNaN(numbers[at][row]) ? null : numbers[at][row] },
      ]);
      methods.push({ name: table.names[column], cite: cite as string, cases: new Map(figures) });
    });
  }
  return methods;
}
