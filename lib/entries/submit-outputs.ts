import type { Case } from "../kinds/kind.ts";
import type { Runner } from "../run/open-task.ts";
import { newResults } from "../run/results.ts";
import { type CallerFunction, runCallerFunction } from "../run/run-function.ts";
import { checked } from "../task/issues.ts";
import { checkedName, type Note } from "../task/quoting.ts";
import { type About, aboutSchema } from "./entry.ts";
import { findEntry, nameTaken } from "./places.ts";
import type { SubmitSettings } from "./submit.ts";
import { writeEntries } from "./write-entry.ts";

const SOURCE = "A function in its submitter's own process, scored by Podium";
const UNREPEATABLE: Note = {
  type: "caveat",
  text: "It gave other answers when a case was repeated, so it keeps state between cases or has randomness that the seed does not fix.",
};

/** Scores a function of the caller's, and writes its entry. With no source to compare, an entry is never completed. */
export async function submitOutputs(
  runner: Runner,
  given: CallerFunction,
  cases: Case[],
  settings: SubmitSettings & About & { onNotice?(notice: string): void },
) {
  const { task } = runner;
  const name = checkedName(given.name, "the entry");
  const said = { author: settings.author, description: settings.description, link: settings.link };
  const { link, ...about } = checked(aboutSchema, said, () => name);
  function checkFree(): void {
    const place = findEntry(task, name);
    if (place && !settings.replace) throw nameTaken(place);
  }
  checkFree();
  const run = await runCallerFunction(runner, { ...given, name }, cases, { replay: true });
  const notes = run.repeats === false ? [UNREPEATABLE] : [];
  for (const { text } of notes) settings.onNotice?.(`the entry ${name} has this caveat: ${text}`);
  const entry = newResults(name, "outputs", { ...about, cases: run.cases, sources: [{ cite: SOURCE, link }], notes });
  const [path] = await writeEntries(task, () => {
    checkFree();
    return [entry];
  });
  return { path, run };
}
