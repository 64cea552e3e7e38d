// Calls the functions of a task's own file. messages.ts describes what crosses.

type Functions = Record<string, (...args: unknown[]) => unknown>;

function encode(value: unknown, arrays: ArrayLike<number>[]): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) return { $number: String(value) };
  if (typeof value !== "object" || value === null) return value ?? null;
  if (value instanceof Promise) throw new TypeError("it returned a promise; the function must not be async");
  if (!Array.isArray(value) && !ArrayBuffer.isView(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, encode(item, arrays)]));
  const list = value as number[];
  if (list.length === 0 || !list.every((item) => typeof item === "number"))
    return Array.from(list, (item) => encode(item, arrays));
  arrays.push(list);
  return { $array: [list.length], type: "real" };
}

function describe(error: unknown) {
  const [raised, ...frames] = String((error as Error)?.stack ?? error).split("\n");
  const own = frames.filter((line) => /\.m?[jt]s:\d/.test(line) && !line.includes("podium_task."));
  return { raised, trace: [raised, ...own].join("\n"), isBug: error instanceof ReferenceError };
}

export function callIn(exported: Functions, [header, ...given]: unknown[]): ArrayLike<number>[] {
  const text = decodeURIComponent(
    (header as number[]).map((byte) => `%${byte.toString(16).padStart(2, "0")}`).join(""),
  );
  const request = JSON.parse(text, (_, item) =>
    item?.$array ? given.shift() : item?.$number ? Number(item.$number) : (item?.$texts ?? item),
  );
  let arrays: ArrayLike<number>[] = [];
  let reply: object;
  try {
    const functions = Object.entries(exported).filter(([, each]) => typeof each === "function");
    const result = request.name
      ? exported[request.name](...request.args)
      : Object.fromEntries(functions.map(([name, { length }]) => [name, length > 2]));
    reply = { value: encode(result, arrays) };
  } catch (error) {
    [reply, arrays] = [describe(error), []];
  }
  const values = new Float64Array(arrays.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const array of arrays) {
    values.set(array, at);
    at += array.length;
  }
  const ascii = JSON.stringify(reply).replace(
    /[^ -~]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return [Uint8Array.from(ascii, (char) => char.charCodeAt(0)), values];
}
