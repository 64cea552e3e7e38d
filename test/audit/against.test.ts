import { test } from "uvu";
import * as assert from "uvu/assert";
import { refuses, testWith } from "../support.ts";
import { auditOf } from "./support.ts";

const script = (body, options = {}) =>
  auditOf(
    { "m.ts": `export function f(labels: number[], scores: number[]) { ${body} }` },
    "m.ts:f",
    "auc-roc",
    options,
  );
const python = (source, metric = "auc-roc", options = {}) => auditOf({ "m.py": source }, "m.py:f", metric, options);

const AUC = `
def auc(labels, scores):
    gaps = scores[labels == 1][:, None] - scores[labels == 0]
    return ((gaps > 0) + 0.5 * (gaps == 0)).mean()
`;

test("a function that hangs is a finding, and is not asked again", async () => {
  const { matches, failures, tried, counterexample } = await script("for (;;);", { seconds: 1 });
  assert.equal(matches, []);
  assert.equal([failures[0].status, failures[0].message], ["timeout", "gave no answer in 1 s"]);
  assert.is(tried.vectors + tried.generated, 1);
  assert.is(counterexample.size, 2);
});

test("so is one that throws, or returns the wrong type", async () => {
  const bodies = {
    'throw new RangeError("no");': /^threw RangeError: no \(m\.ts:1\)$/,
    'return "0.5";': /type string/,
    "return [1, 2];": /returned 2 numbers, not one/,
    "return { other: 1 };": /no key of the result names the metric: other/,
  };
  for (const [body, message] of Object.entries(bodies)) {
    const { matches, failures, tried } = await script(body);
    assert.equal([matches, tried.answered], [[], 0]);
    assert.match(failures[0].message, message);
  }
});

test("a value outside the range breaks that property", async () => {
  const { properties } = await script("return 1.5;");
  assert.equal(properties[0], { property: "range", promised: true, holds: false, cases: 20, seen: [1.5, 1.5] });
});

test("a script's relative imports come along, from above its folder too", async () => {
  const files = {
    "src/m.ts": 'import { half } from "../lib/half.js"; export const f = (l, s, settings) => half(settings.twice);',
    "lib/half.ts": "export const half = (value: number) => value / 2;",
  };
  const audit = await auditOf(files, "src/m.ts:f", "auc-roc", { params: { twice: 0.5 } });
  assert.equal([audit.counterexample.answer, audit.arguments], [{ value: 0.25 }, ["labels", "scores"]]);
});

testWith("python")("a Python function gets its own package and its neighbours", async () => {
  const files = {
    "mine/__init__.py": "",
    "mine/areas.py": AUC,
    "mine/eval/__init__.py": "",
    "mine/eval/metrics.py": "from ..areas import auc\nimport naming\ndef f(y, s):\n    return {naming.KEY: auc(y, s)}",
    "naming.py": "KEY = 'AUC_ROC'",
  };
  const audit = await auditOf(files, "mine/eval/metrics.py:f", "auc-roc");
  assert.equal(audit.matches, ["tsb-ad", "time-rcd", "tab", "exact"]);
  assert.is(audit.degenerate, undefined);
  const bare = { "bare/areas.py": AUC, "bare/m.py": "from .areas import auc" };
  assert.is((await auditOf(bare, "bare/m.py:auc", "auc-roc", { cases: 1 })).matches.length, 4);
});

testWith("python")("only a function that takes a window gets one, and labels are integers", async () => {
  const signatures = {
    "y, s, thre=250, slidingWindow=None": 3,
    "y, s, w": 3,
    "y, s, *, window": 3,
    "y, s, k=1, **more": 2,
  };
  for (const [signature, count] of Object.entries(signatures)) {
    const source = `def f(${signature}):\n    assert y.dtype == 'int64' and locals().get('slidingWindow', 0) is not None\n`;
    const audit = await python(source, "vus-pr", { cases: 1 });
    assert.equal([audit.arguments.length, audit.failures], [count, []], signature);
  }
});

testWith("python")("labels of one class are reported, and decide nothing", async () => {
  const audit = await python(`${AUC}\ndef f(y, s):\n    return auc(y, s) if 0 < y.sum() < len(y) else 0.5`);
  assert.is(audit.matches.length, 4);
  assert.equal(audit.degenerate.cases.map(({ name }) => name).sort(), ["all-anomalous", "no-anomalies"]);
});

testWith("python")("a failure on some inputs is shrunk, and an exit is survived", async () => {
  const raises = await python(`${AUC}\ndef f(y, s):\n    assert y[-1] == 0, "at the end"\n    return auc(y, s)`);
  assert.match(raises.failures[0].message, /^raised AssertionError: at the end \(m\.py:7\)$/);
  assert.equal([raises.traits[0], raises.counterexample.size], ["an event at the last step", 2]);
  const exits = await python(
    `import os\n${AUC}\ndef f(y, s):\n    return os._exit(3) if len(y) == 3200 else auc(y, s)`,
    "auc-roc",
    { cases: 1 },
  );
  assert.equal(
    exits.failures.map(({ message, count }) => [message, count]),
    [["exited with status 3 instead of returning", 1]],
  );
});

testWith("python")("single precision is told from a fault, and a tolerance accepts it", async () => {
  const source = `import numpy as np\n${AUC}\ndef f(y, s):\n    return np.float32(auc(y, s))`;
  assert.is((await python(source)).roundingOnly, true);
  assert.is((await python(source, "auc-roc", { tolerance: 2e-5 })).matches.length, 4);
});

testWith("python")("what cannot be loaded is bad input", async () => {
  await refuses(() => python("def g(): pass"), /there is no function f/);
  await refuses(() => python("import no_such_package"), /ModuleNotFoundError[\s\S]*PODIUM_PYTHON/);
  await refuses(() => python("def f(:"), /cannot be loaded: it raised SyntaxError.*m\.py:1/);
});

test("names the metric, kind, form or convention that is wrong", async () => {
  const refused = (metric, options, pattern) =>
    refuses(() => auditOf({ "m.js": "" }, "m.js:f", metric, options), pattern);
  await refused("vus_pr", {}, /did you mean "vus-pr"/);
  await refused("rmse", {}, /events and of imputation; choose with --kind/);
  await refused("vus-pr", { input: "predictions" }, /expected one of scores/);
  await refused("f1-t", { convention: "tab" }, /expected one of time-rcd/);
  await refuses(() => auditOf({}, "m.py", "f1"), /takes file:function/);
  await refuses(() => auditOf({}, "m.py:f", "f1"), /no such file/);
});

test.run();
