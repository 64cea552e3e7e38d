import { zipSync } from "fflate";
import { dump } from "npyjs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { listNpz, readNpy, readNpyEntry } from "../../lib/data/formats/npy.ts";
import { fileWith, refuses } from "../support.ts";
import { SAVED_DICT } from "./saved-dict.ts";

const npy = (values, shape) => Buffer.from(dump(values, shape));
const edited = (bytes, from, to) => Buffer.from(bytes.toString("latin1").replace(from, to), "latin1");
const six = npy(Float64Array.of(1, 2, 3, 4, 5, 6), [2, 3]);

test("every number type becomes float64", async () => {
  for (const values of [Float32Array.of(1, 2), Int16Array.of(1, 2), BigInt64Array.of(1n, 2n)])
    assert.equal(await readNpy(fileWith("a.npy", npy(values, [2]))), { data: Float64Array.of(1, 2), shape: [2] });
});

test("column-major arrays are reordered", async () => {
  const { data } = await readNpy(fileWith("a.npy", edited(six, "False", "True ")));
  assert.equal([...data], [1, 3, 5, 2, 4, 6]);
});

test("an npz gives its arrays by name", async () => {
  const members = await listNpz(fileWith("a.npz", zipSync({ "train.npy": six })));
  assert.equal((await readNpy(members.get("train"))).shape, [2, 3]);
});

test("pickles, big-endian and cut files are refused", async () => {
  const files = [edited(six, "'<f8'", "'|O' "), edited(six, "<f8", ">f8"), six.subarray(0, -8), "text"];
  for (const bytes of files) await refuses(() => readNpy(fileWith("a.npy", bytes)), /a\.npy: not a \.npy array/);
});

test("an array inside a saved dict is read as data", async () => {
  const file = fileWith("a.npy", SAVED_DICT);
  assert.equal(await readNpyEntry(file, "raw_data"), { data: Float64Array.of(0, 1, 2, 3, 4, 5), shape: [2, 3] });
  await refuses(() => readNpyEntry(file, "ndims"), /not a saved dict with a float64 array under "ndims"/);
  const other = fileWith("a.npy", edited(SAVED_DICT, "_reconstruct", "fromfunction"));
  await refuses(() => readNpyEntry(other, "raw_data"), /asks for numpy._core.multiarray.fromfunction/);
});

test.run();
