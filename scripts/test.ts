// Runs every test file, uvu's and pytest's, or those whose path contains an argument, a few at a time.
// With --real it runs the checks on real data instead, which need PODIUM_DATA.
import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { dataFolders } from "../lib/system/paths.ts";
import { pythonForClient, pythonForTests } from "./python.ts";

const LONGEST_FILE_MS = 600_000;
const real = process.argv.includes("--real");
const wanted = process.argv.slice(2).filter((arg) => arg !== "--real");
const files = readdirSync("test", { recursive: true, encoding: "utf8" })
  .map((name) => join("test", name))
  .filter(
    (path) =>
      (real ? /\.real\.ts$/ : /\.test\.ts$|\btest_\w+\.py$/).test(path) &&
      (wanted.length === 0 || wanted.some((part) => path.includes(part))),
  )
  .sort();
const cache = mkdtempSync(join(tmpdir(), "podium-test-"));
const { PODIUM_SANDBOX: _sandbox, ...inherited } = process.env;
const env = {
  ...inherited,
  // Offline tests need no certificates, and Node reads them at each of its hundreds of starts.
  ...(!real && { NODE_EXTRA_CA_CERTS: undefined }),
  PODIUM_DATA: real ? dataFolders().join(delimiter) : "",
  PODIUM_PYTHON: pythonForTests() ?? "",
  PODIUM_CACHE: cache,
  PODIUM_OFFLINE: "1",
  NO_COLOR: "1",
};
const totals = { passed: 0, failed: 0, skipped: 0 };

/** How to run a file, and how to read the counts from what it printed. */
const uvu = {
  command: (path: string) => [process.execPath, "--import", "tsx", path],
  counts(out: string, path: string) {
    const count = (name: string) => Number(new RegExp(`${name}:\\s+(\\d+)`).exec(out)?.[1] ?? 0);
    // A file that forgets test.run() reports nothing.
    return readFileSync(path, "utf8").includes(".run()") ? ["Total", "Passed", "Skipped"].map(count) : [0, 0, 0];
  },
};
const client = files.some((path) => path.endsWith(".py")) ? pythonForClient() : "";
const pytest = {
  command: (path: string) => [client, "-m", "pytest", "--quiet", "-p", "no:cacheprovider", path],
  counts(out: string) {
    const summary = out.trimEnd().split("\n").at(-1) as string;
    const count = (name: string) => Number(new RegExp(`(\\d+) ${name}`).exec(summary)?.[1] ?? 0);
    return [count("passed") + count("failed") + count("error"), count("passed"), count("skipped")];
  },
};

function runFile(path: string): Promise<void> {
  const began = performance.now();
  const runner = path.endsWith(".py") ? pytest : uvu;
  const [command, ...args] = runner.command(path);
  return new Promise((done) => {
    execFile(command, args, { env, timeout: LONGEST_FILE_MS, maxBuffer: 2 ** 26 }, (error, out, err) => {
      const [total, passed, skipped] = runner.counts(out, path);
      // A file that dies before its summary reports nothing.
      const silent = total + skipped === 0;
      const failed = Math.max(total - passed, error || silent ? 1 : 0);
      totals.passed += passed;
      totals.failed += failed;
      totals.skipped += skipped;
      console.log(
        `${failed ? "FAIL" : "ok  "} ${path} (${passed} of ${total}, ${((performance.now() - began) / 1000).toFixed(1)} s)`,
      );
      if (failed) console.log(out, err);
      done();
    });
  });
}

async function lane(): Promise<void> {
  for (let path = files.shift(); path; path = files.shift()) await runFile(path);
}

await Promise.all(Array.from({ length: availableParallelism() }, lane));
rmSync(cache, { recursive: true, force: true });
console.log(`${totals.passed} passed, ${totals.failed} failed${totals.skipped ? `, ${totals.skipped} skipped` : ""}`);
process.exitCode = totals.failed > 0 || totals.passed === 0 ? 1 : 0;
