import { InputError } from "../system/errors.ts";
import { type Reading, setting } from "./reading.ts";

/** A cell of text in a column that was read as numbers. */
export class NotANumber extends InputError {}

export const MISSING = /^(|na|n\/a|#n\/a|-?nan|nat|null|none|<na>)$/i;
const FLAGS: Record<string, number> = { true: 1, false: 0, yes: 1, no: 0 };
const INFINITE = /^[-+]?inf(inity)?$/i;
const GROUPED_BY_SPACES = /(?<=\d)[\s'’](?=\d{3}(\D|$))/g;
const WRITTEN = {
  point: /^[-+]?((\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i,
  comma: /^[-+]?((\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?|,\d+)(e[-+]?\d+)?$/i,
};
type Mark = keyof typeof WRITTEN;

export function isDateLike(cell: string): boolean {
  return /\d:\d\d|\d+([-/.])\d\d?\1\d|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W+(\d\d?\w*\W+\d\d|\d{4})/i.test(
    cell,
  );
}

/** Whether a cell is a value (a number, date, flag or gap) rather than a name. */
export function isValue(cell: string): boolean {
  return (
    /^([-+−]?[.,]?\d[\d\s.,:/TZe+%±()-]*|[-–—])$/i.test(cell) ||
    (isDateLike(cell) && /^(\w{3,9}\W+){0,2}\d/.test(cell) && !/^\w+:/.test(cell.replace(/^\d+/, ""))) ||
    Object.hasOwn(FLAGS, cell.toLowerCase()) ||
    (cell !== "" && MISSING.test(cell))
  );
}

/** What a column of numbers is read under. `delimiter` is absent where a file has one column, or is not text. */
export type NumberStyle = Pick<Reading, "decimal"> & { delimiter?: string };

/**
 * Reads one column of numbers as people save them. `1.234` and `1,234` may be a thousand or a little over one.
 * They are read as the latter, and `settleMarks` refuses them unless the other cells bear that out.
 */
export class NumberReader {
  /** For each mark, the first row where it can only be a decimal mark, and the first where it could be either. */
  readonly sure: Partial<Record<Mark, number>> = { point: undefined, comma: undefined };
  readonly open: Partial<Record<Mark, { row: number; cell: string }>> = { point: undefined, comma: undefined };
  /** Whether some cell is a whole number other than 0, and whether an open one ends in 0. */
  whole = false;
  padded = false;
  readonly style: NumberStyle;

  constructor(style: NumberStyle = {}) {
    this.style = style;
  }

  /** Undefined if the cell is no number. */
  read(cell: string, row: number): number | undefined {
    const short = this.style.decimal === "comma" ? Number.NaN : this.readShort(cell, row);
    if (!Number.isNaN(short)) return short;
    const long = cell.length > 15 && this.sure.point !== undefined && cell.includes(".") ? +cell : Number.NaN;
    return Number.isNaN(long) ? this.readAny(cell, row) : long;
  }

  /**
   * A plain decimal of up to 15 digits, else NaN. Its digits and its power of ten are both exact, so their quotient
   * is rounded just as `Number` rounds (Clinger 1990), in a fraction of the time.
   */
  private readShort(cell: string, row: number): number {
    if (cell.length > 15) return Number.NaN;
    const start = cell.charCodeAt(0) === 45 ? 1 : 0;
    let digits = 0;
    let scale = 0;
    for (let at = start; at < cell.length; at++) {
      const digit = cell.charCodeAt(at) - 48;
      if (digit >= 0 && digit <= 9) {
        digits = 10 * digits + digit;
        scale *= 10;
      } else if (digit === -2 && scale === 0 && at > start) scale = 1;
      else return Number.NaN;
    }
    if (cell.length === start) return Number.NaN;
    if (scale === 0) this.whole ||= digits > 0;
    else if (scale === 1000 && cell.length - start < 8 && cell.charCodeAt(start) !== 48)
      this.noteOpen("point", cell, row);
    else this.sure.point ??= row;
    return (start ? -digits : digits) / (scale || 1);
  }

  private noteOpen(mark: Mark, cell: string, row: number): void {
    this.open[mark] ??= { row, cell };
    this.padded ||= cell.charCodeAt(cell.length - 1) === 48;
  }

  private readAny(raw: string, row: number): number | undefined {
    const cell = raw.trim().replace("−", "-").replace(GROUPED_BY_SPACES, "");
    const { decimal } = this.style;
    const point = decimal !== "comma" && WRITTEN.point.test(cell);
    const comma = decimal !== "point" && WRITTEN.comma.test(cell);
    if (!point && !comma) {
      if (MISSING.test(cell)) return Number.NaN;
      if (INFINITE.test(cell)) return cell[0] === "-" ? -Infinity : Infinity;
      return Object.hasOwn(FLAGS, cell.toLowerCase()) ? FLAGS[cell.toLowerCase()] : undefined;
    }
    const mark = point && !(comma && cell.includes(",")) ? "point" : "comma";
    if (!/[.,]/.test(cell)) this.whole ||= +cell !== 0;
    else if (point && comma) this.noteOpen(mark, cell, row);
    else this.sure[mark] ??= row;
    return mark === "point" ? +cell.replaceAll(",", "") : +cell.replaceAll(".", "").replace(",", ".");
  }

  /** Whether it has met a number other than a flag, a gap or 0. */
  get isNumeric(): boolean {
    return this.whole || [this.sure, this.open].some(({ point, comma }) => (point ?? comma) !== undefined);
  }
}

/** Refuses a column that mixes the marks, or leaves one open. Gives the file's decimal mark. */
export function settleMarks(readers: NumberReader[], place: (row: number) => string): Mark {
  const used = (["point", "comma"] as const).filter((mark) => readers.some(({ sure }) => sure[mark] !== undefined));
  for (const reader of readers.filter(({ style }) => !style.decimal)) {
    const { sure, open, style } = reader;
    if (sure.point !== undefined && sure.comma !== undefined)
      throw new InputError(
        `${place(sure.comma)}  a decimal comma here, but a point at ${place(sure.point)}; use one decimal mark`,
      );
    // Commas between cells make a point the likely mark, unless it comes and goes as only a thousands separator does.
    const likelyPoint =
      style.delimiter === "," ? !(reader.whole && reader.padded) : style.delimiter !== ";" && !reader.whole;
    for (const [mark, other] of [
      ["point", "comma"],
      ["comma", "point"],
    ] as const) {
      if (!open[mark] || sure[mark] !== undefined) continue;
      const elsewhere = used.length > 0 ? used.join() === mark : mark === "point" && likelyPoint;
      if (elsewhere && sure[other] === undefined && !open[other]) continue;
      throw new InputError(
        `${place(open[mark].row)}  the ${mark} in "${open[mark].cell}" could mark decimals or thousands; set ${setting("decimal", mark)} for the first, or ${setting("decimal", other)} for the second`,
      );
    }
  }
  return readers[0]?.style.decimal ?? (used.join() === "comma" ? "comma" : "point");
}

/** Fills a column of numbers cell by cell. A `lenient` one may turn out to hold no numbers, and is then text. */
export class NumberColumn extends NumberReader {
  readonly values: Float64Array;
  private readonly refusal: (row: number, cell: string) => NotANumber;
  private readonly lenient: boolean;
  private firstText?: NotANumber;
  /** Whether a cell that is a word was read as a flag. */
  private flagged = false;

  constructor(name: string, rows: number, style: NumberStyle, place: (row: number) => string, lenient = false) {
    super(style);
    this.values = new Float64Array(rows);
    this.lenient = lenient;
    this.refusal = (row, cell) =>
      new NotANumber(`${place(row)}  ${JSON.stringify(cell.slice(0, 60))} in column "${name}" is not a number`);
  }

  /** Gives the value, which is undefined for text. */
  add(cell: string, row: number): number | undefined {
    const value = this.read(cell, row);
    this.values[row] = value as number;
    if (value === undefined) {
      this.firstText ??= this.refusal(row, cell);
      if (!this.lenient) throw this.firstText;
    } else if (this.lenient && value >= 0 && cell.charCodeAt(0) > 64) this.flagged = true;
    return value;
  }

  /** Throws where it has both numbers and text. */
  isText(): boolean {
    if (this.firstText && this.isNumeric) throw this.firstText;
    return this.firstText !== undefined || (this.flagged && !this.isNumeric);
  }
}
