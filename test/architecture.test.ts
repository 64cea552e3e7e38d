import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { KINDS } from "../lib/kinds/registry.ts";
import { packageRoot } from "../lib/system/paths.ts";

/** A folder may import from itself and from later layers. */
const LAYERS = [
  ["cli", "bridge"],
  ["index.ts"],
  ["api"],
  ["audit", "evolve"],
  ...["views", "ranking", "entries", "run", "sandbox", "task", "kinds", "data", "metrics", "system"].map((name) => [
    name,
  ]),
];

const lib = join(packageRoot, "lib");
const files = readdirSync(lib, { recursive: true })
  .map((name) => name.replaceAll(sep, "/"))
  .filter((name) => name.endsWith(".ts") && !name.includes("/starters/"));

/** Static and dynamic imports, of types too, with relative ones as paths from lib/. */
const imports = files.flatMap((file) =>
  [...readFileSync(join(lib, file), "utf8").matchAll(/(?:from|import(?:\.meta\.resolve)?\(?)\s*"([^"]+)"/g)].map(
    ([, to]) => ({
      file,
      to: to.startsWith(".") ? posix.join(posix.dirname(file), to) : to,
      own: to.startsWith("."),
    }),
  ),
);

const folderOf = (path) => path.split("/")[0];
const kindOf = (path) =>
  KINDS.find(({ id }) => path.startsWith(`kinds/${id}/`) || path.startsWith(`metrics/${id}/`))?.id;
const offenders = (breaks) => imports.filter(breaks).map(({ file, to }) => `${file} imports ${to}`);

function layerOf(path) {
  const layer = LAYERS.findIndex((folders) => folders.includes(folderOf(path)));
  assert.ok(layer >= 0, `${path} is in no layer`);
  return layer;
}

test("imports run one way", () => {
  assert.ok(imports.length > files.length);
  const upwards = ({ file, to, own }) => own && folderOf(file) !== folderOf(to) && layerOf(to) <= layerOf(file);
  assert.equal(offenders(upwards), []);
});

test("no file imports itself, through any others", () => {
  const finished = new Set();
  function visit(file, path) {
    assert.not.ok(path.includes(file), [...path.slice(path.indexOf(file)), file].join(" imports "));
    if (finished.has(file)) return;
    for (const { to } of imports.filter((each) => each.file === file && each.own)) visit(to, [...path, file]);
    finished.add(file);
  }
  for (const file of files) visit(file, []);
});

test("only the registry and the library's index name a kind from outside it", () => {
  const reaches = ({ file, to }) =>
    kindOf(to) && kindOf(to) !== kindOf(file) && !["kinds/registry.ts", "index.ts"].includes(file);
  assert.equal(offenders(reaches), []);
});

test("metrics do no input or output", () => {
  assert.equal(
    offenders(({ file, to }) => folderOf(file) === "metrics" && /^node:|^system\/(paths|write)\.ts$/.test(to)),
    [],
  );
});

test("every dependency is used", () => {
  const { dependencies } = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8"));
  assert.equal(
    Object.keys(dependencies).filter((name) => !imports.some(({ to }) => to === name || to.startsWith(`${name}/`))),
    [],
  );
});

test.run();
