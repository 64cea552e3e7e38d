import { test } from "uvu";
import * as assert from "uvu/assert";
import { auditKinds } from "../../lib/audit/own.ts";
import { generated, isProbed, suitesOf } from "../../lib/audit/subjects.ts";
import { trialsFor } from "../../lib/audit/trials.ts";
import { KINDS, kindNamed } from "../../lib/kinds/registry.ts";
import { near } from "../support.ts";

const imputation = kindNamed("imputation");

/** The kind with its suite changed. */
async function auditWith(change, kind = imputation) {
  const [suite] = await suitesOf(imputation);
  const [audit] = await auditKinds([{ ...kind, auditor: async () => ({ suites: [{ ...suite, ...change(suite) }] }) }]);
  return audit;
}

test("every metric of every kind passes, in a report that is plain JSON", async () => {
  const audits = await auditKinds();
  assert.equal(
    audits.map(({ kind, passed }) => [kind, passed]),
    KINDS.map(({ id }) => [id, true]),
  );
  assert.equal(JSON.parse(JSON.stringify(audits)), audits);
  const gap = audits[0].gaps.find(({ metric, conventions }) => metric === "vus-pr" && conventions.includes("tab"));
  near([gap.median, gap.largest], [0.07, 0.6], 0.005);
});

test("a metric with no vectors fails", async () => {
  for (const conventions of [["pooled"], []]) {
    const metrics = [...imputation.metrics, { ...imputation.metrics[0], id: "new", conventions }];
    const { passed, conformance } = await auditWith(() => ({}), { ...imputation, metrics });
    assert.equal([passed, conformance.filter((row) => !row.passed).map(({ metric }) => metric)], [false, ["new"]]);
  }
  assert.is((await auditWith(() => ({ vectors: () => [] }))).passed, false);
  assert.is((await auditKinds([{ ...imputation, auditor: undefined }]))[0].passed, false);
});

test("a missed vector is named, and a broken promise fails", async () => {
  const off = await auditWith(({ score }) => ({
    score: (...args) => ({ ...score(...args), mae: score(...args).mae + 1e-6 }),
  }));
  assert.ok(off.conformance[0].missed.includes("metrics/plain"));
  near(off.conformance[0].largestError, 1e-6, 1e-9);
  const boastful = await auditWith(({ probe }) => ({ probe: { ...probe, promises: () => true } }));
  assert.equal([boastful.passed, boastful.conformance.every(({ passed }) => passed)], [false, true]);
});

test("generated inputs and their simpler forms are valid, and shrinking ends", async () => {
  for (const suite of (await Promise.all(KINDS.map(suitesOf))).flat().filter(isProbed)) {
    const [[convention, { metrics }]] = Object.entries(suite.conventions);
    for (let input of generated(suite, 20, 7)) {
      assert.not.ok(suite.probe.degenerate?.test(input));
      for (let steps = 0; input; steps++) {
        assert.ok(steps < 200, suite.id);
        suite.score(input, convention, metrics);
        const before = suite.size(input);
        input = [...suite.probe.simpler(input)].find((each) => !suite.probe.degenerate?.test(each));
        assert.ok(!input || suite.size(input) <= before);
      }
    }
  }
});

test("every usual mistake has a value on the inputs that a function is tried on", async () => {
  for (const suite of (await Promise.all(KINDS.map(suitesOf))).flat().filter(isProbed)) {
    for (const [convention, { metrics }] of Object.entries(suite.conventions)) {
      for (const metric of metrics) {
        const inputs = trialsFor(suite, metric, 7, 1)
          .map(({ input }) => input)
          .filter((input) => suite.size(input) <= 100 && !suite.probe.degenerate?.test(input));
        for (const { name, score } of suite.probe.mistakes(metric, convention, { input: inputs[0], value: 0.5 })) {
          const values = inputs.map((input) => score(input));
          assert.ok(values.some(Number.isFinite), `${metric}: ${name}`);
        }
      }
    }
  }
});

test.run();
