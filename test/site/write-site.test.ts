import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { writeSite } from "../../lib/views/site/write-site.ts";
import { folderWith, refuses } from "../support.ts";

const site = (files) => new Map(Object.entries(files));
const contents = (folder) =>
  Object.fromEntries(
    readdirSync(folder)
      .filter((name) => name[0] !== ".")
      .map((name) => [name, readFileSync(join(folder, name), "utf8")]),
  );

test("a rebuild removes its own old pages, and keeps other files and pages that were edited", () => {
  const folder = folderWith({ CNAME: "example.org" });
  writeSite(folder, site({ "index.html": "1", "old.html": "1", "edited.html": "1" }));
  writeFileSync(join(folder, "edited.html"), "mine");
  writeSite(folder, site({ "index.html": "2" }));
  assert.equal(contents(folder), { CNAME: "example.org", "edited.html": "mine", "index.html": "2" });
});

test("a file that no build wrote is replaced only by force", async () => {
  const folder = folderWith({ "index.html": "mine" });
  const files = site({ "a.html": "1", "index.html": "1" });
  await refuses(() => writeSite(folder, files), /already holds index\.html.*--force/);
  assert.equal(contents(folder), { "index.html": "mine" });
  writeSite(folder, files, { force: true });
  assert.equal(contents(folder), { "a.html": "1", "index.html": "1" });
});

test("a file in place of the folder is bad input", async () => {
  await refuses(() => writeSite(join(folderWith({ out: "" }), "out"), site({ "a.html": "" })), /cannot write/);
});

test.run();
