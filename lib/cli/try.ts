import { tryBlind, tryProgram } from "../api/try.ts";
import { tryText } from "../evolve/text/try.ts";
import { runNotices } from "../views/run-text.ts";
import { command, flag, json, runOptions, task, word } from "./options.ts";
import { optionsOf, show, tell } from "./terminal.ts";

export default command({
  positionals: { task, program: word("A file, or a packaged program's name") },
  options: {
    holdout: flag("Use the second part of the objective, which a search never sees"),
    ...runOptions,
    prints: flag("Show what the program printed"),
    json,
    blind: flag("Print JSON for a search's prompts, with no name of a case or a family"),
  },
  examples: {
    "try anomaly-demo detector.py": "The score to tune on",
    "try anomaly-demo detector.py --holdout": "Whether the gain holds on other cases",
  },
  async handler(args) {
    if (args.blind) {
      const result = await tryBlind(args.task, args.program, { ...optionsOf(args), onProgress: undefined });
      return show({ json: true }, result, () => [], result.correct);
    }
    const result = await tryProgram(args.task, args.program, optionsOf(args));
    show(
      args,
      result,
      tryText,
      Object.values(result.cases).every(({ status }) => status === "ok"),
    );
    tell(...runNotices([result], args.prints));
  },
});
