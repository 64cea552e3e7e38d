import { join } from "node:path";
import { auditTarget } from "../../lib/audit/against.ts";
import { readTarget } from "../../lib/audit/target.ts";
import { sandboxProblem } from "../../lib/sandbox/bubblewrap.ts";
import { folderWith } from "../support.ts";

/** Audits `file:function` among these files, in the sandbox where there is one. */
export function auditOf(files, target, metric, options = {}) {
  const out = folderWith(files);
  const settings = { cases: 40, seed: 0, seconds: 60, sandbox: sandboxProblem() ? "off" : "on", out, metric };
  return auditTarget(readTarget(join(out, target), options), { ...settings, ...options });
}
