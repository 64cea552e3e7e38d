// Stands between the sandbox's host and the function under audit.

interface Settings {
  target: { module: string; function: string; required: number; optional: string | null; spellings: string[] };
  params: Record<string, unknown>;
}

type Audited = (...args: unknown[]) => unknown;

/** `length` leaves out a parameter that has a default, so its name is looked for too. */
function takes(audited: Audited, optional: string, place: number): boolean {
  return audited.length > place || String(audited).split(")")[0].toLowerCase().includes(optional);
}

function entryOf(result: object, spellings: string[]): unknown {
  const entry = Object.entries(result).find(([key]) => spellings.includes(key.toLowerCase().replace(/[\s_-]/g, "")));
  if (!entry) throw new TypeError(`no key of the result names the metric: ${Object.keys(result).join(", ")}`);
  return entry[1];
}

/** With no arguments: whether the function exists, and whether it takes the optional argument. */
export function call(...args: unknown[]): unknown {
  const { target, params } = args.pop() as Settings;
  const audited: Audited = require(`./${target.module}`)[target.function];
  if (typeof audited !== "function") return [false, false];
  const settings = Object.keys(params).length > 0 ? [params] : [];
  const extra = target.optional !== null && takes(audited, target.optional, target.required + settings.length);
  if (args.length === 0) return [true, extra];
  const result = audited(...args.slice(0, target.required + Number(extra)), ...settings);
  const isRecord = Object.prototype.toString.call(result) === "[object Object]";
  const value = isRecord ? entryOf(result as object, target.spellings) : result;
  return value === null ? Number.NaN : value;
}
