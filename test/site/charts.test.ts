import fc from "fast-check";
import { parseHTML } from "linkedom";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { cliques, criticalDifferenceChart } from "../../lib/views/charts/critical-difference.ts";
import { familiesChart } from "../../lib/views/charts/families.ts";
import { paretoChart, paretoFront } from "../../lib/views/charts/pareto.ts";
import { versusChart } from "../../lib/views/charts/versus.ts";
import { rangeOf } from "../../lib/views/scale.ts";

test("the Pareto front holds exactly the points that none dominates", () => {
  const point = fc.record({ name: fc.constant(""), seconds: fc.nat(5), value: fc.nat(5) });
  const agrees = (points, better) => {
    const merit = ({ value }) => (better === "higher" ? value : -value);
    const beats = (a, b) =>
      a.seconds <= b.seconds && merit(a) >= merit(b) && (a.seconds < b.seconds || merit(a) > merit(b));
    const front = paretoFront(points, better);
    return points.every((each) => front.includes(each) === !points.some((other) => beats(other, each)));
  };
  fc.assert(fc.property(fc.array(point), fc.constantFrom("higher", "lower"), agrees), { seed: 1 });
});

test("a bar joins each longest run within the critical difference", () => {
  assert.equal(cliques([1, 1.5, 2.2, 2.3, 5], 1).map(String), ["0,1", "1,3"]);
  assert.equal(cliques([1, 2, 3], 1), []);
});

test("a scale leaves out a diverged method, and never the best", () => {
  assert.ok(rangeOf([1, 2, 3, 4, 5, 6, 7, 1e6], "lower")[1] < 30);
  assert.equal(rangeOf([1, 2, 3, 4, 5, 6, 7, 1e6], "higher"), [1, 1e6]);
});

test("a name stays whole and stays text in every chart, even when all figures are equal", () => {
  const name = '"><b x="1.234">';
  const charts = [
    paretoChart(
      [0, 0].map((seconds) => ({ name, seconds, value: 1 })),
      "F1",
      "lower",
      560,
    ),
    criticalDifferenceChart(
      [2, 2, 2].map((meanRank) => ({ name, meanRank })),
      1,
      560,
    ),
    familiesChart([name], [name], [[{ text: "1", heat: 50 }]], "F1", 560),
    versusChart([{ name, a: 1, b: 1, winner: "tie" }], { a: name, b: name }, { title: "F1", better: "higher" }, 560),
  ];
  for (const svg of charts) {
    const { document } = parseHTML(`<html><body>${svg}</body></html>`);
    assert.is(document.querySelector("b"), null);
    assert.ok(
      [...document.querySelectorAll("text")].some((text) => text.textContent.includes(name)),
      svg,
    );
    assert.not.match(svg, "NaN");
  }
});

test.run();
