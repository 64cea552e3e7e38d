const START = "EVOLVE-BLOCK-START";
const END = "EVOLVE-BLOCK-END";
const MARKER = /^[ \t]*(?:#+|\/\/|\/\*)[ \t]*(EVOLVE-BLOCK-(?:START|END))\b/;

/** Why a reply cannot become a program, in words for the model. */
export class BadEdit extends Error {}

/** A source in pieces that alternate: fixed text with its marker lines, a block's contents, fixed text, and so on. */
export function splitBlocks(source: string): string[] {
  const pieces = [""];
  for (const [at, line] of source.split(/(?<=\n)/).entries()) {
    const marker = MARKER.exec(line)?.[1];
    const inside = pieces.length % 2 === 0;
    if (marker && marker !== (inside ? END : START))
      throw new BadEdit(`line ${at + 1} has ${marker} where ${inside ? END : START} must come first`);
    if (marker === END) pieces.push("");
    pieces[pieces.length - 1] += line;
    if (marker === START) pieces.push("");
  }
  if (pieces.length % 2 === 0) throw new BadEdit(`${START} has no ${END} after it`);
  return pieces;
}

/** The lines that are not blank, without the white space at their ends. */
export function solidLines(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trimEnd())
    .filter(Boolean);
}

/** The parent's fixed text around the edited blocks. A parent without markers may change anywhere. */
export function keepFixedText(parent: string, edited: string): string {
  const [before, after] = [splitBlocks(parent), splitBlocks(edited)];
  if (before.length === 1) return edited;
  if (before.length !== after.length) throw new BadEdit(`the ${START} and ${END} lines must all stay as they are`);
  return before
    .map((piece, at) => {
      if (at % 2 === 1) return after[at];
      const [was, is] = [solidLines(piece), solidLines(after[at])];
      const changed = is.find((line, row) => line !== was[row]) ?? was[is.length];
      if (changed === undefined) return piece;
      throw new BadEdit(`only lines between ${START} and ${END} may change, but this one outside them did: ${changed}`);
    })
    .join("");
}
