import { join } from "node:path";
import { fileAt } from "../../lib/data/find/files.ts";
import { readRoles, TIME_NAMES } from "../../lib/data/roles.ts";
import { openTable } from "../../lib/data/table.ts";
import { folderWith } from "../support.ts";
import { report, timeCommand } from "./measure.ts";

const second = (row) => new Date(Date.UTC(2024, 0, 1, 0, 0, row)).toISOString().slice(0, 19);
const reading = (row) => (10 * Math.sin(row)).toFixed(4);
const TABLES = {
  "z-score": ["timestamp,flow", (row) => `${second(row)},${reading(row)}`, { values: {} }],
  linear: ["timestamp,flow", (row) => `${second(row)},${row % 10 === 3 ? "" : reading(row)}`, { values: {} }],
  "last-mark": [
    "id,timestamp,mark",
    (row) => `${row >> 7},${second(row)},m${row % 5}`,
    { texts: { id: ["id"], mark: ["mark"] } },
  ],
  counting: [
    "id,timestamp,state",
    (row) => `${row >> 7},${second(row)},s${(row >> 2) % 5}`,
    { texts: { id: ["id"], state: ["state"] } },
  ],
};

/** The whole command from CSV to CSV, and what is left of it beside the parsing and the program. */
export default async function applying() {
  for (const [program, [header, line, request]] of Object.entries(TABLES)) {
    for (const rows of [100_000, 1_000_000]) {
      const cwd = folderWith({
        "in.csv": `${header}\n${Array.from({ length: rows }, (_, row) => line(row)).join("\n")}`,
      });
      const { ms, stdout } = timeCommand(["apply", program, "in.csv", "--out", "out.csv", "--json"], { cwd });
      const began = performance.now();
      await readRoles(await openTable(fileAt(join(cwd, "in.csv"))), { time: TIME_NAMES, ...request });
      const [parsing, own] = [performance.now() - began, 1000 * JSON.parse(stdout).tables[0].seconds];
      report(`apply ${program}, ${rows} rows: parsing ${parsing.toFixed(0)} ms, program ${own.toFixed(0)} ms`, ms);
    }
  }
}
