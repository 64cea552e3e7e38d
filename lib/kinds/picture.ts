// What a kind shows of a case beside its figures.

/** The steps `from` up to `to` of a panel's lines. */
export type Stretch = [from: number, to: number];

interface Lines {
  type: "lines";
  lines: { name: string; values: ArrayLike<number> }[];
  bands?: Stretch[];
  /** The part to draw; by default all. */
  view?: Stretch;
  /** What the steps are called, and the number of the first; by default 0. */
  axis?: { label: string; first?: number };
}

/** One picture of a case, as data. Its `note` says what is left out. */
export type Panel = { title: string; note?: string } & (
  | Lines
  | { type: "events"; tracks: { name: string; times: ArrayLike<number>; marks: ArrayLike<number> }[] }
  | { type: "matrix"; rows: number[][] }
);

/** Quantities that describe an estimated model without ranking it, by name. Null is undefined. */
export type Details = Record<string, number | boolean | null | number[] | number[][]>;

/** A quantity that ranks nothing, as a function of the one setting in which some families differ. */
export interface Curve {
  /** The titles of the two axes. */
  quantity: string;
  setting: string;
  /** A sentence for the caption, on what the quantity is and when an estimate of it is not finite. */
  summary: string;
  /** Each family's setting. */
  families: Record<string, number>;
  /** In order of the setting, with a point at each family's. */
  truth: [setting: number, quantity: number][];
}
