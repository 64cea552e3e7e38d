// How figures read, in the terminal, in tables and on pages alike.

export function figure(value: number | null | undefined, digits = 3): string {
  return typeof value === "number" ? value.toFixed(digits).replace(/^-(?=[0.]+$)/, "") : "–";
}

export function duration(seconds: number): string {
  if (seconds < 0.9995) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 100) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function fileSize(bytes: number): string {
  const step = Math.min(3, Math.floor(Math.log10(Math.max(1, significant(bytes, 3))) / 3));
  return `${significant(bytes / 1000 ** step, 3)} ${["B", "kB", "MB", "GB"][step]}`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** To so many significant digits. */
export function significant(value: number, digits: number): number {
  return Number(value.toPrecision(digits));
}
