import type { DownloadProgress } from "../data/find/download.ts";
import type { OnProgress } from "../run/pool.ts";
import { duration, printable } from "./terminal.ts";

const BAR_WIDTH = 24;
/** A terminal's one line is redrawn often; a log gets a new line now and then. */
const EVERY_MS = process.stderr.isTTY ? 100 : 10_000;

function progressLine(label: string): (share: number | undefined, detail: string) => void {
  const began = performance.now();
  let drawn = began;
  return (share, detail) => {
    const now = performance.now();
    if (share === 1) {
      if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
      return;
    }
    if (now - drawn < EVERY_MS) return;
    drawn = now;
    const bar = share === undefined ? "" : `[${"#".repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "-")}] `;
    const left = share ? `, ${duration(Math.ceil(((now - began) * (1 - share)) / share / 1000))} left` : "";
    const line = printable(`${label} ${bar}${detail}${left}`);
    process.stderr.write(
      process.stderr.isTTY ? `\r${line.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K` : `${line}\n`,
    );
  };
}

export function caseProgress(label: string): OnProgress {
  const draw = progressLine(label);
  return ({ done, total, share }) => draw(done === total ? 1 : share, `${done}/${total}`);
}

export function downloadProgress(): DownloadProgress {
  const lines = new Map<string, ReturnType<typeof progressLine>>();
  return (path, bytes, total) => {
    const draw = lines.get(path) ?? progressLine(`downloading ${path}`);
    lines.set(path, draw);
    draw(total && bytes / total, `${(bytes / 1e6).toFixed(1)} MB`);
  };
}
