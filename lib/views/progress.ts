import type { OnProgress } from "../run/pool.ts";
import { duration } from "../system/figures.ts";
import { printable } from "./text.ts";

const BAR_WIDTH = 24;

/** Progress as one line of text, drawn at most every so many milliseconds. The line is empty when the work is done. */
export function progressLine(everyMs: number, draw: (line: string) => void): OnProgress {
  let current: { label: string; began: number; drawn: number } | undefined;
  return ({ label, unit, done, total, share }) => {
    const now = performance.now();
    if (current?.label !== label || done === 0) current = { label, began: now, drawn: now };
    if (done === total) draw("");
    if (done === total || now - current.drawn < everyMs) return;
    current.drawn = now;
    const bar = share === undefined ? "" : `[${"#".repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "-")}] `;
    const left = share ? `, ${duration(Math.ceil(((now - current.began) * (1 - share)) / share / 1000))} left` : "";
    const count = unit === "bytes" ? `${(done / 1e6).toFixed(1)} MB` : `${done}/${total}`;
    draw(printable(`${label} ${bar}${count}${left}`));
  };
}
