import fc from "fast-check";
import { test } from "uvu";
import { transportDistance } from "../../../lib/metrics/events/transport.ts";
import { near } from "../../support.ts";

/** Tries every matching, crossing ones included. */
function cheapest([first, ...rest], b, penalty) {
  if (first === undefined) return b.length * penalty;
  const matched = b.map((time, at) => Math.abs(first - time) + cheapest(rest, b.toSpliced(at, 1), penalty));
  return Math.min(penalty + cheapest(rest, b, penalty), ...matched);
}

test("moves one event and leaves the other", () => {
  near(transportDistance(Float64Array.of(1, 4), Float64Array.of(1.5), 2), 2.5);
});

test("equals the cheapest of all matchings", () => {
  const times = fc.array(fc.nat(40), { maxLength: 5 }).map((all) => Float64Array.from(all, (each) => each / 4).sort());
  const property = fc.property(times, times, fc.constantFrom(0.05, 1, 4), (a, b, penalty) =>
    near(transportDistance(a, b, penalty), cheapest([...a], [...b], penalty)),
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.run();
