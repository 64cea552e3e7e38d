import { readFileSync } from "node:fs";
import { seeded } from "../../lib/system/random.ts";
import { folderWith } from "../support.ts";
import { report, timeCommand } from "./measure.ts";

const AUC = `def auc_roc(labels, scores):
    gaps = scores[labels == 1][:, None] - scores[labels == 0]
    return ((gaps > 0) + 0.5 * (gaps == 0)).mean()
`;

function scoresFile(steps) {
  const random = seeded(steps);
  const rows = Array.from({ length: steps }, (_, at) => {
    const label = Number(at % 5000 >= 4950);
    return `${label},${(random() + 0.5 * label).toFixed(6)}\n`;
  });
  return `label,score\n${rows.join("")}`;
}

function tableFile(methods) {
  const random = seeded(methods);
  const cell = () => random().toFixed(3);
  const rows = Array.from(
    { length: 100 * methods },
    (_, at) => `m${at % methods},d${Math.floor(at / methods)},${cell()},${cell()}\n`,
  );
  return `method,dataset,VUS-PR,AUC-ROC\n${rows.join("")}`;
}

export default function audit() {
  const cwd = folderWith({
    "copies.js": readFileSync(new URL("../audit/copies.js", import.meta.url)),
    "auc.py": AUC,
    "short.csv": scoresFile(100_000),
    "long.csv": scoresFile(1_000_000),
    "small.csv": tableFile(50),
    "large.csv": tableFile(500),
  });
  const time = (what, command) => report(what, timeCommand(command.split(" "), { cwd }).ms);
  time("audit", "audit");
  time("audit --against, VUS-PR in JavaScript", "audit --against copies.js:vusPr --metric vus-pr");
  time("audit --against, AUC-ROC in Python", "audit --against auc.py:auc_roc --metric auc-roc");
  time("audit anomaly-demo", "audit anomaly-demo");
  time("audit anomaly-demo --conventions", "audit anomaly-demo --conventions");
  time("audit --tables, 10,000 figures", "audit --tables small.csv");
  time("audit --tables, 100,000 figures", "audit --tables large.csv");
  time("score --explain, 100,000 steps", "score short.csv --convention tsb-ad --window 100 --explain");
  time("score --explain, 1,000,000 steps", "score long.csv --convention tsb-ad --window 100 --explain");
  if (process.env.PODIUM_DATA) time("audit tsb-ad-u, parsing included", "audit tsb-ad-u");
  else console.log("audit tsb-ad-u needs PODIUM_DATA");
}
