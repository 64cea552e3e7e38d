import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { PROGRAM_LIBRARIES } from "../lib/sandbox/node/libraries.ts";
import { taskJsonSchema } from "../lib/task/schema.ts";

// Libraries on the path of every run are bundled, since one file loads several times faster than hundreds.
const BUNDLED = [
  "yargs",
  "zod",
  "yaml",
  "apache-arrow",
  "csv-parse",
  "csv-stringify",
  "d3-time-format",
  "ml-matrix",
  "sucrase",
  "smol-toml",
  "simple-statistics",
  "@observablehq/plot",
  "linkedom",
  "handlebars",
  "highlight.js",
];
const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

for (const stale of ["dist/chunks", "dist/sandbox"]) rmSync(stale, { recursive: true, force: true });
await Promise.all([
  build({
    entryPoints: [
      "lib/index.ts",
      "lib/cli/main.ts",
      "lib/bridge/main.ts",
      "lib/run/worker.ts",
      "lib/run/slurm/node.ts",
      "lib/audit/report-thread.ts",
      "lib/views/site/thread.ts",
    ],
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
  }),
  // The sandbox sees this folder alone, so each file in it stands by itself.
  build({
    entryPoints: {
      host: "lib/sandbox/node/host.ts",
      context: "lib/sandbox/node/context.ts",
      ...Object.fromEntries(PROGRAM_LIBRARIES.map((name) => [name, name])),
    },
    outdir: "dist/sandbox",
    outExtension: { ".js": ".cjs" },
    bundle: true,
    format: "cjs",
    platform: "node",
    target: "node20",
  }),
]);

const hash = createHash("sha256").update(JSON.stringify(dependencies));
for (const file of readdirSync("lib", { recursive: true, encoding: "utf8" }).sort()) {
  if (/\.(ts|py)$/.test(file)) hash.update(readFileSync(`lib/${file}`));
}
writeFileSync("dist/build-id", hash.digest("hex"));
writeFileSync("dist/task.schema.json", `${JSON.stringify(taskJsonSchema(), null, 2)}\n`);
