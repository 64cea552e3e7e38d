import { readFileSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { fileAt } from "../../lib/data/find/files.ts";
import { kindNamed } from "../../lib/kinds/registry.ts";
import { near } from "../support.ts";
import { auditOf } from "./support.ts";

const source = readFileSync(new URL("copies.js", import.meta.url), "utf8");

const SOUND = {
  vusPr: ["vus-pr", ["tsb-ad", "time-rcd"]],
  aucRoc: ["auc-roc", ["tsb-ad", "time-rcd", "tab", "exact"]],
  f1: ["f1", ["tsb-ad", "tab", "exact"]],
  rmseDt: ["rmse-dt", ["long-horizon"]],
  rmseE: ["rmse-e", ["long-horizon"]],
  rateRmse: ["rate-rmse", ["standard"]],
  mre: ["mre", ["pooled"]],
};

for (const [name, [metric, conventions]] of Object.entries(SOUND)) {
  test(`the copy of ${metric} matches ${conventions.join(", ")}`, async () => {
    const audit = await auditOf({ "copy.js": source }, `copy.js:${name}`, metric);
    assert.equal(audit.matches, conventions);
    assert.is(audit.counterexample, undefined);
    assert.ok(audit.properties.length > 2 && audit.properties.every(({ holds, promised }) => holds || !promised));
  });
}

// The function, its text before and after, and what the audit must say of it where it has a name for that.
const FAULTS = {
  "half a width rounded up": ["vusPr", "Math.floor(width / 2)", "Math.ceil(width / 2)"],
  "a linear buffer": ["vusPr", "Math.sqrt(1 - d / width)", "(1 - d / width)"],
  "soft labels above 1": ["vusPr", "Math.min(1, soft[i]", "Math.min(9, soft[i]"],
  "abutting regions merged": ["vusPr", "a - half <= regions", "a - half - 1 <= regions"],
  "no buffer at the first step": ["vusPr", "i >= 0 &&", "i > 0 &&"],
  "recall not held to 1": ["vusPr", "buffer / 2), 1)", "buffer / 2), 9)"],
  "no reward for finding a region": ["vusPr", "* found;", ";"],
  trapezoids: ["vusPr", "* precision;", "* (precision + last.precision) / 2;", /trapezoids for steps/],
  "one width too few": ["vusPr", "window + 1", "window || 1", /another window.*less 1/],
  "a fixed window": ["vusPr", "window + 1", "8", /another window.*always 7/],
  "ties as losses": ["aucRoc", "? 0.5 : 0", "? 0 : 0", /tied scores/],
  "swapped arguments": ["aucRoc", "aucRoc(labels, scores)", "aucRoc(scores, labels)", /swapped arguments/],
  "point adjustment": [
    "f1",
    "const hits =",
    "for (const [a, b] of events(labels)) if (flags.slice(a, b + 1).includes(1)) flags.fill(1, a, b + 1); const hits =",
    /point adjustment/,
  ],
  "a root after pooling": [
    "rmseDt",
    "mean(squares.map(Math.sqrt))",
    "Math.sqrt(mean(squares))",
    /root taken after pooling/,
  ],
  "a sum over marks": ["rmseE", "mean(errors(at))", "sum(errors(at))", /a sum over the marks/],
  "the diagonal": ["rateRmse", "i === j ?", "false ?", /diagonal is included/],
  "a signed denominator": ["mre", "Math.abs(value)", "value", /negative true value/],
};

for (const [fault, [name, before, after, said]] of Object.entries(FAULTS)) {
  test(`catches ${fault}, on at most 30 points that score reads`, async () => {
    assert.is(source.split(before).length, 2, "the fault has one place");
    const [metric] = SOUND[name];
    const audit = await auditOf({ "copy.js": source.replace(before, after) }, `copy.js:${name}`, metric);
    assert.equal(audit.matches, []);
    if (said) assert.match(audit.explanation?.mistake ?? audit.traits.join(), said);
    else assert.is(audit.explanation, undefined);
    const { size, file, options, expected, answer } = audit.counterexample;
    assert.ok(size <= 30, `${size} points`);
    assert.not.ok(Math.abs((answer.value ?? Number.NaN) - expected) <= audit.tolerance);
    const { kind, convention, window, threshold } = Object.fromEntries(options.map((each) => each.slice(2).split(" ")));
    const settings = { convention, window, threshold: threshold && Number(threshold), metrics: [metric], columns: {} };
    near((await kindNamed(kind).scoreFile(fileAt(file), settings)).metrics[metric], expected, 1e-12);
  });
}

test("knows the trapezoid rule for AUC-PR, which scikit-learn's auc(recall, precision) applies", async () => {
  const area = `export function f(labels, scores) {
    const total = labels.filter(Boolean).length;
    const points = [...new Set(scores)].sort((a, b) => b - a).map((threshold) => {
      const flagged = labels.filter((_, at) => scores[at] >= threshold);
      const hits = flagged.filter(Boolean).length;
      return [hits / total, hits / flagged.length];
    });
    return points.reduce((sum, [r, p], k) => sum + (r - (points[k - 1]?.[0] ?? 0)) * (p + (points[k - 1]?.[1] ?? 1)) / 2, 0);
  }`;
  const { explanation } = await auditOf({ "m.js": area }, "m.js:f", "auc-pr");
  assert.match(explanation.mistake, /trapezoids for steps.*from a precision of 1/);
  assert.equal(explanation.misses, []);
});

test.run();
