import { join } from "node:path";
import type * as z from "zod";
import { digestOf } from "../data/digest.ts";
import { newResults, type Results } from "../run/results.ts";
import { isSource, languageOf, type Program, programDigest } from "../sandbox/program.ts";
import { MOST_WEIGHT_BYTES, sizeOfWeights, type Weight, weightAt } from "../sandbox/weights.ts";
import { InputError } from "../system/errors.ts";
import { shownPath } from "../system/paths.ts";
import { checked } from "../task/issues.ts";
import type { Note } from "../task/quoting.ts";
import { MOST_KEPT_MEBIBYTES } from "./addressed.ts";
import { type Entry, entrySchema, type Provenance } from "./entry.ts";
import { fileBelow, readBelow, readJsonBelow, statBelow } from "./guarded.ts";
import { type EntryPlace, folderOf, keptName } from "./places.ts";
import { checksumOf, readBlocks, readFigures, readScores } from "./scores-file.ts";

const MEBIBYTES = { info: 1, scores: 64, source: 32 };
const DEEPEST_PARAMS = 32;

/** The name under which the entry lies now, if it exists. */
function storedName({ boards, task, folder }: EntryPlace): string | undefined {
  return [folder, keptName(folder)].find((name) => statBelow(boards, task, "entries", name));
}

/** Reads and checks an entry. It reads nothing outside the entry's folder, whatever that holds. */
export function readEntry(place: EntryPlace): Entry {
  const state = () => {
    const lying = storedName(place);
    const stats = lying === undefined ? undefined : statBelow(place.boards, place.task, "entries", lying);
    return { lying, mark: [lying, stats?.ino, stats?.ctimeMs].join() };
  };
  // An entry that is replaced while it is being read would be half of each.
  while (true) {
    const { lying, mark } = state();
    try {
      const entry = readEntryFrom(place, lying);
      if (state().mark === mark) return entry;
    } catch (error) {
      if (state().mark === mark) throw error;
    }
  }
}

/** As `readEntry`, from the folder named `lying`, which no other command is changing. */
export function readEntryFrom(place: EntryPlace, lying: string | undefined): Entry {
  const { boards, task, folder } = place;
  const home = [task, "entries", lying ?? folder];
  const shown = (name: string) => shownPath(join(boards, ...home, name));
  const text = (name: string) => readBelow(boards, [...home, name], MEBIBYTES.scores);
  const stored = readJsonBelow(boards, [...home, "entry.json"], MEBIBYTES.info);
  if (deeperThan(stored, DEEPEST_PARAMS)) throw new InputError(`${shown("entry.json")}: nested too deeply`);
  const info = checked(entrySchema, stored, () => shown("entry.json"));
  if (folderOf(info.name) !== folder || info.task !== task)
    throw new InputError(`${shown("entry.json")}: this entry belongs in ${info.task}/entries/${folderOf(info.name)}`);
  const perFamily = info.evidence === "reported" && info.per === "family";
  const figures = perFamily ? readFigures(shown("scores.csv"), text("scores.csv")) : [];
  const cases = perFamily ? [] : readScores(shown("scores.csv"), text("scores.csv"), info.evidence !== "reported");
  if (statBelow(boards, ...home, "blocks.csv")) readBlocks(shown("blocks.csv"), text("blocks.csv"), cases);
  const seeds = info.evidence === "run" ? info.seeds : [0];
  if (cases.some(({ seed }) => !seeds.includes(seed)) || cases.length !== seeds.length * countCases({ cases }))
    throw new InputError(`${shown("scores.csv")}: each case needs one line for each of the seeds ${seeds.join(", ")}`);
  const { version: _, task: __, fingerprint, date, checksum, ...about } = info;
  const program = info.evidence === "run" ? readSource(boards, home, info) : undefined;
  const found = { checksum: checksumOf({ cases, figures }), source: program && programDigest(program) };
  const edited =
    (info.evidence === "run" && found.source !== info.program.digest && "Its program was changed after it ran.") ||
    (found.checksum !== checksum && "Its scores.csv or blocks.csv has been edited since it was written.") ||
    undefined;
  const digest = digestOf([info, found, cases.map(({ seconds }) => seconds)]);
  const entry = { folder, digest, fingerprint, date, edited };
  const notes = info.evidence === "run" ? reconstructionNote(info.provenance) : info.notes;
  return newResults(info.name, info.evidence, { ...about, cases, figures, seeds: seeds.length, notes, program, entry });
}

export const countCases = ({ cases }: Pick<Results, "cases">): number => new Set(cases.map((each) => each.case)).size;

function reconstructionNote({ reconstructs }: Provenance): Note[] {
  const text = `A reconstruction of ${reconstructs} from its description. These are not its authors' results.`;
  return reconstructs ? [{ type: "caveat", text }] : [];
}

function deeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((each) => deeperThan(each, levels - 1));
}

function readSource(
  boards: string,
  home: string[],
  { name, program, environments }: z.infer<(typeof entrySchema.options)[0]>,
): Program {
  const { main, params } = program;
  const folder = join(boards, ...home, "source");
  const language = languageOf(join(folder, main));
  if (!program.files.includes(main))
    throw new InputError(`${shownPath(folder)}: ${main} is not among the program's files`);
  let room = MEBIBYTES.source;
  const files = program.files.map((file) => {
    if (languageOf(join(folder, file)) !== language)
      throw new InputError(`${shownPath(folder)}: ${file} is not ${language}`);
    const source = readBelow(boards, [...home, "source", ...file.split("/")], room);
    room -= source.length / 2 ** 20;
    return [file, source];
  });
  room = MOST_KEPT_MEBIBYTES;
  const listed = program.weights?.map(({ name: file, ...stated }): [string, Weight] => {
    const parts = [...home, "source", ...file.split("/")];
    if (isSource(file, language))
      throw new InputError(`${shownPath(folder)}: ${file} is source, and listed as weights`);
    // This checks the name of one that lies elsewhere too.
    statBelow(boards, ...parts);
    const weight = stated.address ? stated : weightAt(fileBelow(boards, parts, room), false);
    if (!stated.address) room -= weight.bytes / 2 ** 20;
    return [file, weight];
  });
  const weights = listed && Object.fromEntries(listed);
  if (weights && sizeOfWeights(weights) > MOST_WEIGHT_BYTES)
    throw new InputError(`${shownPath(folder)}: over the limit of 64 GiB of weights`);
  const versions = environments.at(-1)?.versions;
  // Never `packaged`: a stored program is anyone's, so it always needs the sandbox.
  return {
    name,
    language,
    main,
    files: Object.fromEntries(files),
    ...(weights && { weights }),
    params,
    versions,
    packaged: false,
  };
}
