/** All that a TypeScript program may import beside its own includes. */
export const PROGRAM_LIBRARIES = ["fft.js", "ml-matrix", "simple-statistics"];
