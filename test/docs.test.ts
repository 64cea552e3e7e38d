import { execFile } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { KINDS } from "../lib/kinds/registry.ts";
import { packageRoot } from "../lib/system/paths.ts";
import { taskIds } from "../lib/task/find.ts";
import { folderWith, podium, testWith } from "./support.ts";

const names = [
  "README.md",
  ...readdirSync(join(packageRoot, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const pages = new Map(names.map((name) => [name, readFileSync(join(packageRoot, name), "utf8")]));
const blocks = (text, language) =>
  [...text.matchAll(new RegExp(`^\`\`\`(?:${language})\n(.*?)^\`\`\``, "gms"))].map(([, block]) => block);

const bin = folderWith({
  podium: `#!/bin/sh\nexec "${process.execPath}" "${join(packageRoot, "bin/podium.js")}" "$@"\n`,
});
chmodSync(join(bin, "podium"), 0o755);

// An `sh` block runs as it stands. A `console` block needs real data, a server or a key, so only its flags are checked.
for (const [name, text] of pages) {
  const script = blocks(text, "sh").join("");
  if (!script) continue;
  testWith(
    "sandbox",
    "python",
    "bash",
  )(`the commands of ${name} work in an empty folder`, async () => {
    const env = { ...process.env, PATH: bin + delimiter + process.env.PATH };
    const failure = await promisify(execFile)("bash", ["-ec", script], {
      cwd: folderWith(),
      env,
      maxBuffer: 2 ** 26,
    }).then(
      () => "",
      (error) => error.message,
    );
    assert.is(failure, "");
  });
}

test("every command has an example, and every flag in the docs exists", async () => {
  const lines = [...pages.values()]
    .flatMap((text) => blocks(text, "sh|console"))
    .flatMap((block) => block.replaceAll("\\\n", "").split("\n"));
  const used = lines.map((line) => /^(?:\$ |\w+=\S+ )*podium (\w+)([^#|]*)/.exec(line)).filter(Boolean);
  const commands = [...(await podium(["--help"])).stdout.matchAll(/^ {2}podium (?!completion)(\w+)/gm)].map(
    ([, name]) => name,
  );
  assert.ok(commands.length >= 15);
  assert.equal(
    used.map(([, command]) => command).filter((command) => ![...commands, "completion"].includes(command)),
    [],
  );
  for (const command of commands) {
    const { stdout: help } = await podium([command, "--help"]);
    assert.match(help, /Examples:/, command);
    const flags = used
      .filter(([, each]) => each === command)
      .flatMap(([, , rest]) => [...rest.matchAll(/ --(?:no-)?([a-z-]+)/g)].map(([, flag]) => flag));
    assert.equal(
      flags.filter((flag) => !new RegExp(`--${flag}\\b`).test(help)),
      [],
      command,
    );
  }
});

test("every link leads to a file, and the README lists every page", () => {
  for (const [name, text] of pages) {
    for (const [, target] of text.matchAll(/\]\((?!https?:)([^)#]+)[^)]*\)/g))
      assert.ok(existsSync(join(packageRoot, dirname(name), target)), `${name}: ${target}`);
    assert.ok(name === "README.md" || pages.get("README.md").includes(`(${name})`), name);
  }
});

test("each kind's page names its metrics, and the docs every task", () => {
  for (const { id, metrics } of KINDS) {
    const page = pages.get(`docs/${id}.md`);
    assert.equal(
      metrics.map((metric) => metric.id).filter((metric) => !page.includes(`\`${metric}\``)),
      [],
      id,
    );
  }
  assert.equal(
    taskIds().filter((id) => ![...pages.values()].some((text) => text.includes(`\`${id}\``))),
    [],
  );
});

test.run();
