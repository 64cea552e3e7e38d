import { test } from "uvu";
import * as assert from "uvu/assert";
import { jump } from "../../../lib/kinds/jump/index.ts";
import { samplePrior } from "../../../lib/kinds/jump/prior.ts";
import { folderWith, podium } from "../../support.ts";
import { casesOf } from "./cases.ts";

const { validation } = jump;

test("no validation draw is a test draw, even under the same seed", async () => {
  const objective = validation.objective.parse({ cases: 18, settings: [{ name: "prior", paths: 1 }] });
  const cases = [];
  for (const seed of [0, 1, 2, 3])
    cases.push(
      ...validation.cases([], objective, seed, {}),
      ...(await casesOf({ format: "prior", seed, processes: 18, paths: 1 })),
    );
  assert.is(new Set(cases.map(({ recipe }) => samplePrior(recipe).truth.rates.join())).size, 8 * 18);
});

test("settings take turns, and each sees every number of states", () => {
  const objective = validation.objective.parse({ cases: 27, settings: ["a", "b", "c"].map((name) => ({ name })) });
  const cases = validation.cases([], objective, 1, {}).filter(({ group }) => group === "c");
  assert.equal(cases.map(({ recipe }) => recipe.states).sort(), [2, 3, 4, 5, 6, 6, 6, 6, 6]);
});

test("try gives the same score whatever the test data holds", async () => {
  const tried = async (dataset, rows) => {
    const cwd = folderWith({
      "t.yaml": `title: T\nkind: jump\nmetrics: [rate-rmse]\nobjective: { cases: 4 }\ndatasets: [${dataset}]`,
      "p.csv": `path,time,state\n${rows}`,
    });
    return (await podium(["try", "t.yaml", "counting", "--json", "--no-cache", "--jobs", "1"], { cwd })).json().score;
  };
  const table = "{ format: table, path: p.csv }";
  const first = await tried(table, "a,0,0\na,1,1\nb,0,0\n");
  assert.ok(first > 0);
  assert.is(await tried(table, "x,5,7\ny,2,8\ny,3,9\nz,0,9\n"), first);
  assert.is(await tried("{ format: prior, seed: 5, noise: 0.3 }", ""), first);
});

test.run();
