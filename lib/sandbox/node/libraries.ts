/** All that a TypeScript program may import beside its own includes. */
export const PROGRAM_LIBRARIES = ["fft.js", "ml-matrix", "simple-statistics"];

const ENDINGS = ["", ".ts", ".js", ".mts", ".mjs", "/index.ts", "/index.js"];

/** The files that a relative import of this path may mean, in the order in which they are tried. */
export function importedNames(path: string): string[] {
  return [...ENDINGS.map((ending) => path + ending), path.replace(/js$/, "ts")];
}
