// Writes vectors/anomaly-exact.jsonl from the literal definitions: npx tsx test/metrics/anomaly/exact-vectors.ts
import { writeFileSync } from "node:fs";
import { vectors } from "../../support.ts";
import { exactF, literalScores } from "./literal.ts";

/** A literal definition takes a pass, or a square, for every threshold. */
const MOST_STEPS = 400;

const lines = vectors("anomaly.jsonl")
  .filter(({ labels }) => labels.length <= MOST_STEPS)
  .map(({ name, labels, scores, window, fixed }) => ({
    name,
    best: literalScores({ labels, scores, window, convention: "exact" }),
    fixed: exactF(
      labels,
      scores.map((score) => +(score > fixed.threshold)),
    ),
  }));
writeFileSync("vectors/anomaly-exact.jsonl", lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
