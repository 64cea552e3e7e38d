import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { drawPanels } from "../../lib/views/charts/panels.ts";
import { folderWith } from "../support.ts";
import { report, timeCommand, timeOf } from "./measure.ts";

export default function site() {
  const cwd = folderWith();
  const { ms } = timeCommand(["site"], { cwd });
  const pages = readdirSync(join(cwd, "public"), { recursive: true }).filter((path) => path.endsWith(".html"));
  report(`site: all ${pages.length} pages, into an empty folder`, ms);
  report("site: the same again", timeCommand(["site"], { cwd }).ms);
  report("site: anomaly-demo alone", timeCommand(["site", "anomaly-demo"]).ms);
  const weights = pages.map((path) => ({ path, bytes: gzipSync(readFileSync(join(cwd, "public", path))).length }));
  const heaviest = weights.reduce((most, each) => (each.bytes > most.bytes ? each : most));
  console.log(`the heaviest page is ${heaviest.path}: ${Math.ceil(heaviest.bytes / 1000)} kB compressed`);

  const pair = ["champion", "z-score"];
  const only = [...pair, "random"].flatMap((name) => ["--only", name]);
  report("versus: anomaly-demo", timeCommand(["versus", "anomaly-demo", ...pair]).ms);
  report("rank --only, as LaTeX", timeCommand(["rank", "anomaly-demo", ...only, "--format", "latex"]).ms);
  report("plot, as PDF", timeCommand(["plot", "anomaly-demo", ...only]).ms);

  const run = ["run", "anomaly-demo", "z-score"];
  timeCommand(run);
  report("run --report: anomaly-demo, results cached", timeCommand([...run, "--report"]).ms);
  for (const steps of [1e5, 1e6]) {
    const lines = [{ name: "", values: new Float64Array(steps).map((_, step) => Math.sin(step)) }];
    report(
      `a picture of ${steps} steps`,
      timeOf(() => drawPanels([{ type: "lines", title: "", lines }]), 5),
    );
  }
}
