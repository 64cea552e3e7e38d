import { test } from "uvu";
import * as assert from "uvu/assert";
import { ndarray } from "../../../lib/data/arrays.ts";
import { windowOf } from "../../../lib/kinds/anomaly/protocol.ts";
import { vectors } from "../../support.ts";

test("each convention's window meets every vector", () => {
  for (const { name, series, expected } of vectors("window.jsonl")) {
    const values = ndarray(Float64Array.from(series.flat()), [series.length, series[0].length ?? 1]);
    for (const convention of Object.keys(expected)) assert.is(windowOf(values, convention), expected[convention], name);
  }
});

test.run();
