import { symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { fileAt, listFiles, readBytes } from "../../lib/data/find/files.ts";
import { fileWith, folderWith, refuses } from "../support.ts";

const text = Buffer.from("value\n1\n".repeat(50));
const FILES = { "b.csv": text, "sub/a.csv.gz": gzipSync(text), ".hidden/c.csv": text, "__MACOSX/b.csv": text };
const zipOf = (files, level = 6) => Buffer.from(zipSync(files, { level }));
const firstOf = async (zip) => readBytes((await listFiles(fileWith("a.zip", zip).path))[0]);

test("a folder, a zip and a stored zip list the same names and bytes", async () => {
  for (const path of [
    folderWith(FILES),
    fileWith("a.zip", zipOf(FILES)).path,
    fileWith("a.zip", zipOf(FILES, 0)).path,
  ]) {
    const files = await listFiles(path);
    assert.equal(
      files.map(({ name }) => name),
      ["b.csv", "sub/a.csv"],
    );
    for (const file of files) assert.equal(await readBytes(file), text);
  }
});

test("refuses a cut or damaged archive", async () => {
  await refuses(() => firstOf(zipOf(FILES).subarray(0, -30)), /a\.zip: not a readable zip/);
  const flipped = zipOf({ "b.csv": text }, 0);
  flipped[50] ^= 1;
  await refuses(() => firstOf(flipped), /a\.zip\/b\.csv: .*checksum is wrong/);
  await refuses(() => readBytes(fileWith("a.csv.gz", gzipSync(text).subarray(0, -9))), /a\.csv\.gz: cannot be read/);
});

test("refuses a member whose name leaves the archive", async () => {
  for (const name of ["../b.csv", "/b.csv"])
    await refuses(() => firstOf(zipOf({ [name]: text })), /not a readable zip/);
});

test("refuses what is, or unpacks to, more than the limit, and a member larger than it says", async () => {
  const { path } = fileWith("a.csv", "");
  truncateSync(path, 2 ** 31);
  await refuses(() => readBytes(fileAt(path)), /limit of 2 GiB/);
  const gzip = gzipSync(text);
  gzip.writeUInt32LE(2 ** 31, gzip.length - 4);
  await refuses(() => readBytes(fileWith("a.csv.gz", gzip)), /limit of 2 GiB/);
  for (const [size, message] of [
    [2 ** 31, /limit of 2 GiB/],
    [10, /cannot be read/],
  ]) {
    const zip = zipOf({ "b.csv": text });
    zip.writeUInt32LE(size, zip.indexOf("PK\x01\x02") + 24);
    await refuses(() => firstOf(zip), message);
  }
});

test("follows a link, and refuses one that loops or is broken", async () => {
  const linkedTo = (target) => {
    const folder = folderWith();
    symlinkSync(target, join(folder, "link"));
    return listFiles(folder);
  };
  assert.is((await linkedTo(folderWith({ "a.csv": text })))[0].name, "link/a.csv");
  await refuses(() => linkedTo("."), /deeper than the limit of 20 folders/);
  await refuses(() => linkedTo("gone.csv"), /link: no such file/);
});

test.run();
