// A host passes only numbers and arrays, so structured values cross as the bytes of a JSON header, then their arrays.
// In the header an array is { $array: shape }, NaN or an infinity { $number }, and a column of text { $texts }.
// A reply has all its arrays in one, end to end.
import { type NdArray, ndarray } from "../../data/arrays.ts";
import { isArray } from "../../kinds/declared/code.ts";
import { sizeOf } from "../../sandbox/frames.ts";

export function encodeRequest(request: object): NdArray[] {
  const arrays: NdArray[] = [];
  const header = JSON.stringify(request, (_, item) => {
    if (typeof item === "number" && !Number.isFinite(item)) return { $number: String(item) };
    if (!isArray(item)) return item;
    arrays.push(item);
    return { $array: item.shape };
  });
  return [ndarray(new Int32Array(Buffer.from(header))), ...arrays];
}

export function decodeReply([header, values]: NdArray<Float64Array>[]) {
  let at = 0;
  return JSON.parse(Buffer.from(new Uint8Array(header.data)).toString(), (_, item) => {
    if (item?.$number) return Number(item.$number);
    if (!item?.$array) return item;
    const data = values.data.subarray(at, at + sizeOf(item.$array));
    at += data.length;
    if (item.type === "flag") return ndarray(new Uint8Array(data), item.$array);
    const isWhole = item.type === "whole" && data.every((value) => value === (value | 0));
    return ndarray(isWhole ? new Int32Array(data) : data, item.$array);
  });
}
