import { InputError } from "../system/errors.ts";

/** A cell of text in a column that was read as numbers. */
export class NotANumber extends InputError {}

const MISSING = /^(|na|n\/a|#n\/a|-?nan|null|none|<na>)$/i;
const FLAGS: Record<string, number> = { true: 1, false: 0, yes: 1, no: 0 };
const NOT_DECIMAL = /^\s*($|0[box])/i;
const INFINITE = /^[-+]?inf(inity)?$/i;
const DECIMAL_COMMA = /^[-+]?\d*,\d+(e[-+]?\d+)?$/i;
const GROUPED_BY_COMMAS = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;
const GROUPED_BY_POINTS = /^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?$/;
const GROUPED_BY_SPACES = /(?<=\d)[\s'’](?=\d{3}(\D|$))/g;

/** Whether a cell is a value (a number, date, flag or gap) rather than a name. */
export function isValue(cell: string): boolean {
  return (
    /^([-+−]?[.,]?\d[\d\s.,:/TZe+%±()-]*|[-–—])$/i.test(cell) ||
    Object.hasOwn(FLAGS, cell.toLowerCase()) ||
    (cell !== "" && MISSING.test(cell))
  );
}

/**
 * Reads the numbers of one file as people save them. Whether `1,234` is a thousand or a little over one
 * depends on the other cells, so `finish` refuses a file that leaves it open or mixes the two marks.
 */
export class NumberReader {
  /** The first line with a decimal point, a sure decimal comma, and a comma that could be either. */
  private point = 0;
  private comma = 0;
  private either = 0;
  private eitherCell = "";

  /** Undefined if the cell is no number. */
  read(cell: string, line: number): number | undefined {
    const short = this.readShort(cell, line);
    if (!Number.isNaN(short)) return short;
    const value = +cell;
    // Number also takes blanks as 0, and whole numbers in other bases.
    if (Number.isNaN(value) || (Number.isInteger(value) && NOT_DECIMAL.test(cell))) return this.readUnusual(cell, line);
    if (this.point === 0 && cell.includes(".")) this.point = line;
    return value;
  }

  /**
   * A plain decimal of up to 15 digits, else NaN. Its digits and its power of ten are both exact, so their quotient
   * is rounded just as `Number` rounds (Clinger 1990), in a fraction of the time.
   */
  private readShort(cell: string, line: number): number {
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
    if (scale > 0) this.point ||= line;
    return (start ? -digits : digits) / (scale || 1);
  }

  private readUnusual(raw: string, line: number): number | undefined {
    if (raw.includes("−")) return this.read(raw.replaceAll("−", "-"), line);
    const cell = raw.trim().replace(GROUPED_BY_SPACES, "");
    if (MISSING.test(cell)) return Number.NaN;
    if (Object.hasOwn(FLAGS, cell.toLowerCase())) return FLAGS[cell.toLowerCase()];
    if (INFINITE.test(cell)) return cell[0] === "-" ? -Infinity : Infinity;
    if (DECIMAL_COMMA.test(cell)) {
      if (!GROUPED_BY_COMMAS.test(cell)) this.comma ||= line;
      else if (this.either === 0) [this.either, this.eitherCell] = [line, cell];
      return +cell.replace(",", ".");
    }
    if (GROUPED_BY_COMMAS.test(cell)) return this.read(cell.replaceAll(",", ""), line);
    if (GROUPED_BY_POINTS.test(cell)) {
      this.comma ||= line;
      return +cell.replaceAll(".", "").replace(",", ".");
    }
    return cell === raw ? undefined : this.read(cell, line);
  }

  finish(file: string): void {
    if (this.comma && this.point) {
      throw new InputError(
        `${file}:${this.comma}  a decimal comma here, but a point on line ${this.point}; use one decimal mark and no thousands separators`,
      );
    }
    if (this.either && !this.comma) {
      throw new InputError(
        `${file}:${this.either}  the comma in "${this.eitherCell}" could mark decimals or thousands; use a decimal point and no thousands separators`,
      );
    }
  }
}
