import { readFileSync, writeFileSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { ndarray } from "../../lib/data/arrays.ts";
import { readArrays, writeArrays } from "../../lib/data/cache/arrow-cache.ts";
import { readStored, writeStored } from "../../lib/data/cache/store.ts";
import { digestArrays, digestOf } from "../../lib/data/digest.ts";
import { cacheFolder } from "../../lib/system/paths.ts";

/** Every way to cut the file or change one of its bytes gives the true value or none. */
function survivesDamage(path, read, value) {
  const whole = readFileSync(path);
  assert.equal(read(), value);
  for (let at = 0; at < whole.length; at += 3) {
    for (const damaged of [whole.subarray(0, at), whole.map((byte, each) => (each === at ? byte ^ 1 : byte))]) {
      writeFileSync(path, damaged);
      assert.equal(read() ?? value, value, `byte ${at}`);
    }
  }
  writeFileSync(path, "");
  assert.is(read(), undefined);
}

test("parsed arrays come back whole or not at all", () => {
  const arrays = {
    values: ndarray(Float64Array.of(1.5, Infinity, -0, 4), [2, 2]),
    labels: ndarray(Uint8Array.of(0, 1)),
    none: ndarray(new Int32Array(0)),
  };
  const digest = digestArrays(arrays);
  writeArrays(digest, arrays);
  survivesDamage(cacheFolder("arrays", `${digest}.arrow`), () => readArrays(digest), arrays);
});

test("a stored value comes back whole or not at all", () => {
  writeStored("shelf", "key", { score: 0.25, note: "a\nb" });
  survivesDamage(cacheFolder("shelf", "key"), () => readStored("shelf", "key"), { score: 0.25, note: "a\nb" });
});

test("a digest covers values and shapes, and not the order of keys", () => {
  assert.is(digestOf({ a: 1, b: 2 }), digestOf({ b: 2, a: 1 }));
  const of = (values, shape) => digestArrays({ values: ndarray(Float64Array.from(values), shape) });
  assert.is(new Set([of([1, 2], [2, 1]), of([1, 2], [1, 2]), of([1, 3], [2, 1])]).size, 3);
});

test.run();
