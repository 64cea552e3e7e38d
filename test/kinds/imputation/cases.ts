import { ndarray } from "../../../lib/data/arrays.ts";
import { createFinder } from "../../../lib/data/find/finder.ts";
import { imputation } from "../../../lib/kinds/imputation/index.ts";
import { scoreCase } from "../../../lib/run/score-case.ts";
import { folderWith } from "../../support.ts";

export const POINT = { masks: [{ pattern: "point", rate: 0.5 }] };

/** The cases of one dataset, from a new folder that holds these files. */
export function casesOf(dataset, files = {}, protocol = POINT) {
  const finder = createFinder(folderWith(files));
  return imputation.listCases(imputation.dataset.parse(dataset), imputation.protocol.parse(protocol), finder);
}

export async function loadFirst(dataset, files = {}, protocol = POINT) {
  return (await imputation.load((await casesOf(dataset, files, protocol))[0])).data;
}

/** Calls a TypeScript program in this process. */
export const callOf = (impute) => async (values, times, mask) => {
  const rows = ({ data, shape: [steps, width] }) =>
    Array.from({ length: steps }, (_, step) => [...data.subarray(step * width, (step + 1) * width)]);
  const flags = rows(mask).map((row) => row.map(Boolean));
  const filled = impute(rows(values), [...times.data], flags);
  return [ndarray(Float64Array.from(filled.flat()), [filled.length, filled[0].length])];
};

/** The predictions of TSI-Bench's four baselines. */
export async function baselines(data) {
  const { mean, median } = imputation.trivial(data);
  const run = async (name) => {
    const { impute } = await import(`../../../tasks/imputation/programs/${name}.ts`);
    return imputation.predict(data, undefined, callOf(impute));
  };
  return { mean, median, locf: await run("locf"), linear: await run("linear") };
}

export async function scoresOf(data, prediction, convention = "pooled") {
  return (await scoreCase(imputation, { convention }, imputation.metricsOf({ convention }), data, prediction)).metrics;
}
