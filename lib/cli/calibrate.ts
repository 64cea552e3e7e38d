import { calibrate } from "../api/calibrate.ts";
import { calibrationText } from "../evolve/text/calibration.ts";
import {
  cache,
  caseOptions,
  command,
  flag,
  jobs,
  json,
  programOptions,
  sandbox,
  task,
  timeout,
  words,
} from "./options.ts";
import { optionsOf, show } from "./terminal.ts";

export default command({
  positionals: { task, programs: words("Files, or packaged programs' names [default: the kind's panel]") },
  options: {
    panel: flag("Add the kind's panel of programs to those that are named"),
    holdout: flag("Use the second part of the objective"),
    ...caseOptions,
    ...{ include: programOptions.include, jobs, timeout, cache, sandbox, json },
  },
  examples: {
    "calibrate tsb-ad-u-tuning": "Reads the labels of the tuning list",
    "calibrate pumps.yaml a.py b.py --panel --family spare": "Only the labels of one family",
  },
  handler: async (args) => show(args, await calibrate(args.task, args.programs, optionsOf(args)), calibrationText),
});
