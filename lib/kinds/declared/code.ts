// How a declared kind or metric reaches the task's own code, which runs in a sandbox of its own.
import { type NdArray, ndarray } from "../../data/arrays.ts";
import { InputError } from "../../system/errors.ts";

/** What crosses to and from the task's code. */
export type Value = null | boolean | number | string | NdArray | Value[] | { [key: string]: Value };

/** What a function raised. `isBug` marks the errors that no argument can cause, such as an undefined name. */
export type Raised = { raised: string; trace: string; isBug: boolean };

/** One loaded file of a task's code. Functions go by their Python names. */
export interface CodeFile {
  /** The functions that it defines, and for each whether it takes `arguments` as a third parameter. */
  functions(): Promise<Record<string, boolean>>;
  call(name: string, ...args: Value[]): Promise<{ value: Value } | Raised>;
}

/** A task's running code. `digest` covers its sources and what they run on. */
export interface Code {
  digest: string;
  file(path: string): CodeFile;
}

/** The task's code is at fault, so no program is charged. The message follows the file's name. */
export class TaskFault extends InputError {
  constructor(file: string, message: string) {
    super(`the task's own code failed, and no program is charged with it: ${file} ${message}`);
  }
}

/** The result of a function that the file must define, and that must not raise. */
export async function callNeeded(code: Code, file: string, name: string, ...args: Value[]): Promise<Value> {
  const reply = await code.file(file).call(name, ...args);
  if ("raised" in reply) throw new TaskFault(file, `raised in ${name}\n${reply.trace}`);
  return reply.value;
}

export const isArray = (value: unknown): value is NdArray => ArrayBuffer.isView((value as NdArray | null)?.data);

/** The same structure, with `change` applied to each array in it. */
export function mapArrays(value: Value, change: (array: NdArray) => Value): Value {
  if (isArray(value)) return change(value);
  if (Array.isArray(value)) return value.map((item) => mapArrays(item, change));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapArrays(item, change)]));
}

/** The items of a tuple. TypeScript has no tuples apart from lists, so one of numbers arrives as an array. */
export function itemsOf(value: Value): Value[] | undefined {
  if (Array.isArray(value)) return value;
  return isArray(value) && value.shape.length === 1 ? [...value.data] : undefined;
}

/** A number, an array, or nested lists of equal length as one array. Undefined for anything else. */
export function stacked(value: Value): NdArray | undefined {
  if (isArray(value)) return value;
  if (typeof value === "boolean") return ndarray(Uint8Array.of(Number(value)), []);
  if (typeof value === "number") return ndarray(Float64Array.of(value), []);
  if (!Array.isArray(value)) return undefined;
  const rows = value.map(stacked) as NdArray[];
  if (rows.length === 0) return ndarray(new Float64Array(0));
  if (!rows.every((row) => row && row.shape.join() === rows[0].shape.join())) return undefined;
  const [{ data: first, shape }] = rows;
  const isUniform = rows.every(({ data }) => data.constructor === first.constructor);
  const data = new ((isUniform ? first.constructor : Float64Array) as Float64ArrayConstructor)(
    rows.length * first.length,
  );
  for (const [at, row] of rows.entries()) data.set(row.data, at * first.length);
  return ndarray(data, [rows.length, ...shape]);
}

/** An array without dimensions as the number that it holds. */
export const unwrapped = (array: NdArray): NdArray | number => (array.shape.length === 0 ? array.data[0] : array);
