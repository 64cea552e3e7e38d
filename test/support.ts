import { execFile, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { fileAt } from "../lib/data/find/files.ts";
import { sandboxProblem } from "../lib/sandbox/bubblewrap.ts";
import { packageRoot } from "../lib/system/paths.ts";

const scratch = mkdtempSync(join(tmpdir(), "podium-scratch-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder that holds these files. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(scratch, "w"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export function fileWith(name, content) {
  return fileAt(join(folderWith({ [name]: content }), name));
}

/** Runs the built command, in an empty folder unless told otherwise. */
export function podium(args, { cwd = folderWith(), env = {} } = {}) {
  return new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
    execFile(process.execPath, [join(packageRoot, "bin/podium.js"), ...args], options, (error, stdout, stderr) => {
      resolve({ code: error ? error.code : 0, stdout, stderr, json: () => JSON.parse(stdout) });
    });
  });
}

/** The objects of a file of reference vectors. */
export function vectors(name) {
  return readFileSync(join(packageRoot, "vectors", name), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Numbers within `tolerance`, and null only for null, through arrays and the keys of `expected`. */
export function near(actual, expected, tolerance = 1e-9, where = "value") {
  if (typeof expected === "object" && expected !== null) {
    if ("length" in expected) assert.is(actual.length, expected.length, `${where}: length`);
    for (const key of Object.keys(expected)) near(actual[key], expected[key], tolerance, `${where} ${key}`);
    return;
  }
  const close = typeof actual === "number" && typeof expected === "number" && Math.abs(actual - expected) <= tolerance;
  assert.ok(close || Object.is(actual, expected), `${where}: got ${actual}, expected ${expected}`);
}

/** The work must fail as bad input, with a message that matches. */
export async function refuses(work, pattern) {
  const error = await Promise.resolve()
    .then(work)
    .then(
      () => undefined,
      (thrown) => thrown,
    );
  assert.ok(error, `expected a refusal like ${pattern}`);
  assert.is(error.name, "InputError", error.stack);
  assert.match(error.message, pattern, `"${error.message}" is not like ${pattern}`);
}

/** Runs `work` with the address of a server on loopback. */
export async function withServer(handler, work) {
  const server = createServer(handler);
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  try {
    return await work(`http://127.0.0.1:${server.address().port}`);
  } finally {
    server.closeAllConnections();
    server.close();
  }
}

const PRESENT = {
  python: () => Boolean(process.env.PODIUM_PYTHON),
  sandbox: () => !sandboxProblem(),
};

/** `test`, or `test.skip` where a system program is missing: "python", "sandbox", or a command's name. */
export function testWith(...programs) {
  const has = (name) => PRESENT[name]?.() ?? spawnSync("sh", ["-c", 'command -v "$0"', name]).status === 0;
  return programs.every(has) ? test : test.skip;
}
