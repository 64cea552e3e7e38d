import { test } from "uvu";
import { propagator } from "../../../lib/metrics/jump/marginals.ts";
import { withDiagonal } from "../../../lib/metrics/jump/rates.ts";
import { near } from "../../support.ts";

test("a fast pair beside a slow leak decays at half the leak's rate", () => {
  const advance = propagator(
    withDiagonal([
      [0, 1e12, 0],
      [1e12, 0, 2],
      [0, 0, 0],
    ]),
  );
  near(advance([1, 0, 0], 1), [Math.exp(-1) / 2, Math.exp(-1) / 2, 1 - Math.exp(-1)]);
});

test("rates of zero, and rates whose product with the time overflows", () => {
  near(
    propagator(
      withDiagonal([
        [0, 0],
        [0, 0],
      ]),
    )([0.3, 0.7], 1e9),
    [0.3, 0.7],
  );
  near(
    propagator(
      withDiagonal([
        [0, 1e300],
        [3e300, 0],
      ]),
    )([0, 1], 1e20),
    [0.75, 0.25],
  );
});

test.run();
