// What scoring a candidate costs within a search, against a model that answers at once.
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { median } from "simple-statistics";
import { readAttempts } from "../../lib/evolve/folder.ts";
import { KINDS } from "../../lib/kinds/registry.ts";
import { starterFile } from "../../lib/task/scaffold.ts";
import { fenced, withModel } from "../evolve/scripted.ts";
import { folderWith, podium } from "../support.ts";
import { report } from "./measure.ts";

const ITERATIONS = 3;

export default async function () {
  for (const kind of KINDS) {
    for (const [language, extension] of [
      ["python", ".py"],
      ["typescript", ".ts"],
    ]) {
      const starter = readFileSync(starterFile(kind, extension), "utf8");
      const out = join(folderWith(), "run");
      const { code, stderr } = await withModel(
        (_, at) => fenced(starter.replace("EVOLVE-BLOCK-START\n", `$&${at};\n`)),
        () =>
          podium([
            "evolve",
            kind.demo,
            "--model=m",
            `--language=${language}`,
            `--iterations=${ITERATIONS}`,
            "--out",
            out,
          ]),
      );
      if (code !== 0) throw new Error(stderr);
      // The cases run side by side, so the program's own time is shared among the cores.
      const beyond = readAttempts(out)
        .slice(1)
        .map(({ scoringSeconds, verdict }) => scoringSeconds - verdict.seconds / availableParallelism());
      const [, cases] = /on (\d+) validation cases/.exec(stderr);
      report(`candidate overhead, ${kind.demo}, ${cases} cases, ${language}`, 1000 * median(beyond));
    }
  }
}
