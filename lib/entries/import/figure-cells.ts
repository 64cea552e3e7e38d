// Figures as papers print them, and whether they can be true.
import type { NumberReader } from "../../data/cells.ts";
import type { Metric } from "../../metrics/metric.ts";
import { InputError } from "../../system/errors.ts";
import { significant } from "../../system/figures.ts";

const GAP = /^[-–—/]+$/;
const WITH_DEVIATION = /^(.+?)\s*(?:(?:±|\+\/?-|\\pm)\s*(.+)|\(\s*±?(.+)\))$/;
const LONGEST_CELL = 100;
/** How far rounding may carry a figure past the end of its range, or two copies of it apart. */
const SLACK = 1e-9;

export interface PrintedFigure {
  value: number;
  std?: number;
  /** It has a percent sign. */
  percent?: boolean;
}

/**
 * A figure with an optional deviation. Null is an empty cell, and text says why the cell cannot be read.
 * A `share` is a metric that runs to 1.
 *
 * @example readCell("42.1 ± 0.3%", reader, 1, true) // { value: 42.1, std: 0.3, percent: true }
 */
export function readCell(
  text: string,
  reader: NumberReader,
  row: number,
  share: boolean,
): PrintedFigure | null | string {
  const plain = reader.read(text, row);
  if (plain !== undefined) return Number.isNaN(plain) ? null : { value: plain };
  if (GAP.test(text)) return null;
  if (text.length > LONGEST_CELL) return "is not a figure";
  const [, first = text, after, bracketed] = WITH_DEVIATION.exec(text) ?? [];
  const [value, std] = [first, after ?? bracketed ?? ""].map((part) => reader.read(part.replace(/\s*%\s*$/, ""), row));
  if (value === undefined || std === undefined || std < 0 || std === Infinity) return "is not a figure";
  if (Number.isNaN(value)) return null;
  if (text.includes("%") && !first.includes("%") && (value <= 1 || !share))
    return "has a percent sign on its deviation alone; write both in one unit, as in 0.61 ± 0.02 or 61% ± 2%";
  if (/\(\s*0*[1-9]\d*\s*\)$/.test(text) && /[.,]/.test(first))
    return "has a whole number in brackets, which could be a rank or its last digits' deviation; write a deviation as in 0.61 ± 0.02";
  return { value, std: Number.isNaN(std) ? undefined : std, percent: text.includes("%") };
}

/** Only a metric that runs to 1 has another scale in percent. */
export const isShare = ({ range }: Metric): boolean => range[1] === 1;

export function sameFigure(a: number, b: number): boolean {
  return a === b || Math.abs(a - b) <= SLACK * Math.max(1, Math.abs(a));
}

/** Why one method's values of a metric cannot be true, if so. Where they only look like percent, that is an error. */
export function impossible(what: string, metric: Metric, values: number[], scaled: boolean): string | undefined {
  const [least, most] = metric.range;
  const outside = values.filter((value) => !Number.isFinite(value) || value < least - SLACK || value > most + SLACK);
  if (outside.length === 0) return undefined;
  const inPercent = 2 * outside.length > values.length && outside.every((value) => value > 1 && value <= 100);
  if (inPercent && isShare(metric) && !scaled)
    throw new InputError(
      `${what} has ${metric.id} figures such as ${outside[0]}, above 1. If they are percent, give the scale "percent"`,
    );
  const range = Number.isFinite(most) ? `${least} to ${most}` : `the finite numbers from ${least}`;
  return `${outside.length} of its ${values.length} ${metric.title} figures lie outside ${range}, such as ${significant(outside[0], 4)}.`;
}
