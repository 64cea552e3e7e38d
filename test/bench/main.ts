// Runs every *.bench.ts here, or those whose name contains an argument. Each exports one function.
// Benchmarks of real datasets run when PODIUM_DATA is set, and say so when they do not.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { delimiter } from "node:path";
import { dataFolders } from "../../lib/system/paths.ts";
import { pythonForTests } from "../../scripts/python.ts";
import { folderWith } from "../support.ts";

const wanted = process.argv.slice(2);
Object.assign(process.env, {
  PODIUM_DATA: dataFolders().join(delimiter),
  PODIUM_CACHE: folderWith(),
  PODIUM_OFFLINE: "1",
  PODIUM_PYTHON: pythonForTests(),
});
console.log(`${cpus().length} cores, ${cpus()[0].model}, Node ${process.versions.node}`);
for (const name of readdirSync(new URL(".", import.meta.url)).sort()) {
  if (!name.endsWith(".bench.ts") || (wanted.length > 0 && !wanted.some((part) => name.includes(part)))) continue;
  console.log(`\n${name.replace(".bench.ts", "")}`);
  await (await import(`./${name}`)).default();
}
