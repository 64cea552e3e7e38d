import { trySweep } from "../api/sweep.ts";
import { tryBlind, tryProgram } from "../api/try.ts";
import { tryText } from "../evolve/text/try.ts";
import { InputError } from "../system/errors.ts";
import { runNotices } from "../views/run-text.ts";
import { command, flag, json, runOptions, sweepOptions, task, word } from "./options.ts";
import { settingsOf, sweepText } from "./sweep.ts";
import { optionsOf, show, tell } from "./terminal.ts";

export default command({
  positionals: { task, program: word("A file, or a packaged program's name") },
  options: {
    holdout: flag("Use the second part of the objective, which a search never sees"),
    ...runOptions,
    ...sweepOptions,
    prints: flag("Show what the program printed"),
    json,
    blind: flag("Print JSON for a search's prompts, with no name of a case or a family"),
  },
  examples: {
    "try anomaly-demo detector.py": "The score to tune on",
    "try anomaly-demo detector.py --holdout": "Whether the gain holds on other cases",
    "try anomaly-demo detector.py --param width=32 --param width=64": "A sweep, as one ablation table",
  },
  async handler(args) {
    const { sweep, ...options } = { ...optionsOf(args), ...settingsOf(args) };
    if (sweep) {
      if (args.blind) throw new InputError("--blind scores one program, so --param takes one value for each name");
      const result = await trySweep(args.task, args.program, { ...options, sweep });
      const passed = result.results.every(({ cases }) => Object.values(cases).every(({ status }) => status === "ok"));
      show(args, result, () => sweepText(result.comparison, result.sweep, args), passed);
      return tell(...runNotices(result.results, args.prints));
    }
    if (args.blind) {
      const result = await tryBlind(args.task, args.program, { ...options, onProgress: undefined });
      return show({ json: true }, result, () => [], result.correct);
    }
    const result = await tryProgram(args.task, args.program, options);
    show(
      args,
      result,
      tryText,
      Object.values(result.cases).every(({ status }) => status === "ok"),
    );
    tell(...runNotices([result], args.prints));
  },
});
