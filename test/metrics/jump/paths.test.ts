import { test } from "uvu";
import * as assert from "uvu/assert";
import { frequencies, transitionLoss } from "../../../lib/metrics/jump/paths.ts";
import { near } from "../../support.ts";

test("times that differ by round-off are one time, and a short path counts where it is seen", () => {
  const paths = [
    { times: [0, 0.3, 0.6], labels: [0, 1, 1] },
    { times: [0, 1000.3 - 1000, 0.6], labels: [0, 0, 1] },
    { times: [0], labels: [1] },
  ];
  near(frequencies(paths, 2), {
    times: [0, 0.3, 0.6],
    shares: [
      [2 / 3, 1 / 3],
      [0.5, 0.5],
      [0, 1],
    ],
    pooled: false,
  });
});

test("without a shared grid, neighbours are pooled at their mean time", () => {
  const paths = [
    { times: [0, 1, 4], labels: [0, 0, 1] },
    { times: [0, 2, 6], labels: [0, 1, 1] },
  ];
  near(frequencies(paths, 2), {
    times: [0, 1.5, 5],
    shares: [
      [1, 0],
      [0.5, 0.5],
      [0, 1],
    ],
    pooled: true,
  });
});

test("an impossible jump costs the floor, and single snapshots have no loss", () => {
  const rates = [
    [0, 0],
    [0, 0],
  ];
  near(transitionLoss(rates, [{ times: [0, 1], labels: [0, 1] }]), -Math.log(1e-12));
  assert.is(transitionLoss(rates, [{ times: [0], labels: [0] }]), null);
});

test.run();
