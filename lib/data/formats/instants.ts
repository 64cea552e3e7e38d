// Typed times, which formats store as whole numbers, as the text that a CSV file would have.
import type { ColumnType } from "./columns.ts";

export const DAY_NANOS = 86_400_000_000_000n;
const TWO_DIGITS = Array.from({ length: 60 }, (_, at) => String(at).padStart(2, "0"));

export const isInstant = (type?: ColumnType): boolean =>
  ["timestamp", "zoned", "date", "clock"].includes(type as string);

/** Seconds from `origin` as nanoseconds since 1970. From 1970 itself a float64 holds only microseconds. */
export function nanosOf(seconds: number, origin: number): bigint {
  return origin === 0
    ? BigInt(Math.round(seconds * 1e6)) * 1000n
    : BigInt(origin) * 1_000_000_000n + BigInt(Math.round(seconds * 1e9));
}

/** @example instantWriter("zoned")(1500n) // "1970-01-01 00:00:00.0000015Z" */
export function instantWriter(type: ColumnType): (nanos: bigint) => string {
  let [midnight, date] = [0n, "1970-01-01"];
  return (nanos) => {
    if (nanos < midnight || nanos - midnight >= DAY_NANOS) {
      midnight = nanos - (((nanos % DAY_NANOS) + DAY_NANOS) % DAY_NANOS);
      date = new Date(Number(midnight / 1_000_000n)).toJSON()?.slice(0, -14) ?? "";
    }
    if (type === "date") return date;
    const within = Number(nanos - midnight);
    const seconds = Math.floor(within / 1e9);
    const fraction =
      within % 1e9
        ? `.${String(1e9 + (within % 1e9))
            .slice(1)
            .replace(/0+$/, "")}`
        : "";
    const clock = `${TWO_DIGITS[Math.floor(seconds / 3600)]}:${TWO_DIGITS[Math.floor(seconds / 60) % 60]}:${TWO_DIGITS[seconds % 60]}${fraction}`;
    return type === "clock" ? clock : `${date} ${clock}${type === "zoned" ? "Z" : ""}`;
  };
}
