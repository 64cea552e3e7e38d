import * as z from "zod";
import { withoutUndefined } from "../system/group.ts";

function isEncoding(name: string): boolean {
  try {
    return Boolean(new TextDecoder(name));
  } catch {
    return false;
  }
}

/** The keys that settle what a file leaves open. Datasets spread them into their schema, and commands have them as flags. */
export const readingShape = {
  decimal: z.enum(["point", "comma"]).optional().describe("The decimal mark; the other mark then groups thousands"),
  dates: z
    .string()
    .regex(/^(day-first|month-first)$|%/, "must be day-first, month-first, or a format such as %d.%m.%y")
    .optional()
    .describe("How to read a date such as 01/02/2024: day-first, month-first, or a format such as %y-%m-%d"),
  encoding: z
    .string()
    .refine(isEncoding, "must be an encoding such as utf-8, windows-1252, latin1 or shift_jis")
    .optional()
    .describe("Of a text file that is not UTF-8, such as windows-1252"),
  header: z
    .union([z.int().min(1), z.literal(false)], { error: "must be a line number from 1, or false" })
    .optional()
    .describe("The line that names the columns. With false there is none, and they are named 1, 2, 3…"),
  sheet: z.coerce.string().optional().describe("The sheet of a workbook that has several"),
};

export const readingSchema = z.object(readingShape);
export type Reading = z.infer<typeof readingSchema>;

/** Those keys alone. */
export function readingOf({ decimal, dates, encoding, header, sheet }: Reading): Reading {
  return withoutUndefined({ decimal, dates, encoding, header, sheet });
}

export const timeKey = z
  .union([z.string(), z.tuple([z.string(), z.string()])], {
    error: "must be a column, or one of dates and one of clock times",
  })
  .optional()
  .describe("The column of times, or [date, clock], unless it is named timestamp, datetime, time or date");

export const orderKey = z
  .enum(["sort", "rows"])
  .optional()
  .describe("For rows out of time order: sort them, or take the rows as they stand");

export const skipKey = z
  .array(z.string())
  .optional()
  .describe("Files of the folder that are not data: names, or endings such as .txt");

/** A key and its flag, for a message. */
export function setting(key: string, value: string | number): string {
  return `"${key}: ${value}" (--${key} ${value})`;
}
