// What a kind shows of a case beside its figures.

/** One picture of a case, as data. */
export type Panel = { title: string } & (
  | { type: "lines"; lines: { name: string; values: ArrayLike<number> }[]; bands?: [from: number, to: number][] }
  | { type: "events"; tracks: { name: string; times: ArrayLike<number>; marks: ArrayLike<number> }[] }
  | { type: "matrix"; rows: number[][] }
);

/** Quantities that describe an estimated model without ranking it, by name. Null is undefined. */
export type Details = Record<string, number | boolean | null | number[] | number[][]>;
