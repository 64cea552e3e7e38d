import type { Finder } from "../data/find/finder.ts";
import type { Case } from "../kinds/kind.ts";
import { InputError, needNamed, unknownName } from "../system/errors.ts";
import { shownPath } from "../system/paths.ts";
import type { BoardSpec } from "./boards.ts";
import type { Task } from "./task.ts";

export interface CaseFilter {
  families?: string[];
  /** Ids, or the beginnings of ids. */
  cases?: string[];
}

/** Every case of the task, absent ones included. */
export async function listCases(task: Task, finder: Finder): Promise<Case[]> {
  const cases = new Map<string, Case>();
  for (const dataset of task.datasets) {
    for (const each of await task.kind.listCases(dataset, task.protocol, finder)) {
      if (cases.has(each.id))
        throw new InputError(
          `${shownPath(task.file)}: two cases are named "${each.id}"; rename a file or drop a dataset`,
        );
      cases.set(each.id, each);
    }
  }
  if (cases.size === 0) throw new InputError(`${shownPath(task.file)}: its datasets hold no case`);
  return [...cases.values()];
}

export function familiesOf(cases: Pick<Case, "family">[]): string[] {
  return [...new Set(cases.map(({ family }) => family))].sort((a, b) => a.localeCompare(b, "en"));
}

/** The cases that `--family` and `--case` choose. A name that matches nothing is an error. */
export function filterCases<Each extends Case>(all: Each[], filter: CaseFilter): Each[] {
  let cases = all;
  if (filter.families?.length) {
    const known = familiesOf(all);
    const families = filter.families.map((name) => {
      const family = known.includes(name) ? name : known.find((each) => each.toLowerCase() === name.toLowerCase());
      if (!family) throw new InputError(unknownName("family", name, known));
      return family;
    });
    cases = cases.filter(({ family }) => families.includes(family));
  }
  if (!filter.cases?.length) return cases;
  const chosen = new Set(
    filter.cases.flatMap((given) => {
      const name = given.replace(/\.csv$/, "");
      const exact = cases.filter(({ id }) => id === name);
      const matches = exact.length > 0 ? exact : cases.filter(({ id }) => id.startsWith(name));
      if (matches.length === 0) needNamed("case", name, cases);
      return matches;
    }),
  );
  return cases.filter((each) => chosen.has(each));
}

/** The cases whose data is here. With none, the error says what to get. */
export function presentCases(cases: Case[], finder: Finder): Case[] {
  const present = cases.filter(({ absent }) => !absent);
  if (present.length > 0) return present;
  throw new InputError([`none of the ${cases.length} cases has its data here`, ...finder.missing.values()].join("\n"));
}

/** The cases that a board ranks. */
export function boardCases<Each extends Case>(
  all: Each[],
  { families, cases, without }: Omit<BoardSpec, "id" | "title">,
): Each[] {
  const left = new Set(without ? filterCases(all, { cases: without }) : []);
  return filterCases(all, { families, cases }).filter((each) => !left.has(each));
}
