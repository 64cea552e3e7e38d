import { resolve } from "node:path";
import { listFiles } from "../data/find/files.ts";
import { type ImportSettings, importOutputs, importTable } from "../entries/import/import.ts";
import { messageAbout } from "../run/results.ts";
import { InputError, ifBadInput } from "../system/errors.ts";
import { recordOf } from "../system/group.ts";
import { outsideOptions } from "../task/baselines.ts";
import { checked } from "../task/issues.ts";
import { type CommonOptions, recordUndefined, withListing, withTask } from "./open.ts";

/** Adds results that were made elsewhere: a table of figures, or a folder or zip of raw predictions. */
export async function importResults(given: string, path: string, options: CommonOptions & ImportSettings) {
  const own = recordOf(Object.keys(outsideOptions.shape), (key) => options[key as keyof ImportSettings]);
  const settings = {
    ...checked(outsideOptions, own, () => "import:"),
    author: options.author,
    replace: options.replace,
  };
  const files = await listFiles(resolve(path));
  const isTable = files.length === 1 && files[0].path === resolve(path) && !files[0].member && !settings.covers;
  if (isTable && (options.family || options.case))
    throw new InputError("--family and --case are for raw predictions; choose a table's rows with --where");
  const { entries, paths, known, remarks } = await (isTable
    ? withListing(given, options, (open) => {
        // Where the cases cannot be listed, a refusal also says what is missing.
        const missing = open.all ? [] : [...open.finder.missing.values()].slice(-1);
        const refusal = ifBadInput(({ message }) => Promise.reject(new InputError([message, ...missing].join("\n"))));
        return importTable(open, files[0], settings).catch(refusal);
      })
    : withTask(given, options, async (open) => {
        await recordUndefined(
          open,
          open.chosen.filter(({ absent }) => !absent),
          options,
        );
        return importOutputs(open, files, settings);
      }));
  const written = entries.map(({ name, cases, figures }, at) => {
    const failures = cases.filter(({ status }) => status !== "ok");
    const [failed, causes] = [
      failures.map((each) => each.case),
      failures.flatMap((each) => messageAbout(name, each) ?? []),
    ];
    return { name, path: paths[at], cases: cases.length, figures: figures.length, failed, causes };
  });
  return { written, known: known as string[], remarks };
}
