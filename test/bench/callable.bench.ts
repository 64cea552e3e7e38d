// A trivial detector from Python: as a callable, and as the same file in the sandbox.
import { near } from "../support.ts";
import { report, runPeer } from "./measure.ts";

export default function () {
  for (const task of ["anomaly-demo", ...(process.env.PODIUM_DATA ? ["tsb-ad-u"] : [])]) {
    const { cases, callable, file } = runPeer(process.env.PODIUM_PYTHON, "callable.py", { task });
    near(callable.overall, file.overall, 0);
    report(`a callable on the ${cases} series of ${task}`, callable.ms, { name: "its file", ms: file.ms });
  }
  if (!process.env.PODIUM_DATA) console.log("tsb-ad-u needs PODIUM_DATA");
}
