import { test } from "uvu";
import * as assert from "uvu/assert";
import { simulateHawkes } from "../../../lib/kinds/events/generate.ts";
import { timesOf } from "../../../lib/kinds/events/sequences.ts";
import { seeded } from "../../../lib/system/random.ts";
import { near } from "../../support.ts";

test("long-run rates are those that Hawkes's formula gives", () => {
  const influence = [
    [0.5, 0.25],
    [0, 0.2],
  ];
  const { gaps, marks } = simulateHawkes({ base: [1, 0.3], influence, decay: 2 }, 200_000, seeded(1));
  const rates = [0, 1].map((mark) => marks.filter((each) => each === mark).length / timesOf(gaps).at(-1));
  near(rates, [1 / (1 - 0.5), (0.3 + 0.25 * 2) / (1 - 0.2)], 0.04);
});

test("inhibition holds the rate at zero until it has faded", () => {
  const { gaps } = simulateHawkes({ base: [1], influence: [[-Math.E]], decay: 1 }, 2000, seeded(1));
  const least = Math.min(...gaps.subarray(1));
  assert.ok(least >= 1 && least < 1.3, `the least gap is ${least}`);
});

test.run();
