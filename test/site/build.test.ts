import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { gzipSync } from "node:zlib";
import { parseHTML } from "linkedom";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { listLeaderboards } from "../../lib/entries/places.ts";
import { readStandings } from "../../lib/ranking/standings-file.ts";
import { packageRoot } from "../../lib/system/paths.ts";
import { buildSite } from "../../lib/views/site/build.ts";
import { folderWith, podium, refuses } from "../support.ts";

const { files } = await buildSite();
const pages = [...files].filter(([path]) => path.endsWith(".html"));
const texts = (html, selector) =>
  [...parseHTML(html).document.querySelectorAll(selector)].map((node) => node.textContent.trim());

/** A `leaderboards` folder with a copy of anomaly-demo, in which one JSON file may be changed. */
function demoWith(file = "standings.json", change = (_) => {}) {
  const folder = join(folderWith(), "leaderboards");
  cpSync(join(packageRoot, "leaderboards/anomaly-demo"), join(folder, "anomaly-demo"), { recursive: true });
  const path = join(folder, "anomaly-demo", file);
  const value = JSON.parse(readFileSync(path, "utf8"));
  change(value);
  writeFileSync(path, JSON.stringify(value));
  return folder;
}

test("every link and anchor of the whole site leads somewhere, and nothing loads from outside", () => {
  for (const [path, html] of pages) {
    for (const [, attribute, link] of html.matchAll(/ (href|src)="([^"]*)"(?! rel="nofollow)/g)) {
      const [file, anchor] = link.split("#");
      const target = files.get(file ? posix.join(posix.dirname(path), file) : path);
      assert.ok(target && (!anchor || target.includes(` id="${anchor}"`)), `${path}: ${attribute} ${link}`);
    }
  }
  assert.not.match(files.get("style.css"), /url\(|@import/);
});

test("no page shows a value that went missing, and none is heavy", () => {
  for (const [path, html] of pages) {
    assert.not.match(
      html.replace(/<pre class="source".*?<\/pre>/gs, ""),
      /[>":,(]NaN|NaN[<"%,)]|\[object |[>"]undefined|\bundefined[<"]/,
      path,
    );
    if (html.length > 300_000) assert.ok(gzipSync(html).length < 300_000, path);
  }
});

test("each task's table is in the order of its figures, whichever way is better", () => {
  for (const id of listLeaderboards()) {
    const { metrics, boards } = readStandings(id);
    const { id: metric, overallBetter } = metrics.at(-1);
    const figures = boards[0].rows.map(({ overall }) => overall[metric]).filter((value) => value !== null);
    figures.sort((a, b) => (overallBetter === "higher" ? b - a : a - b));
    const html = files.get(`tasks/${id}/${metrics.length > 1 ? `by-${metric}` : "index"}.html`);
    assert.equal(
      texts(html, "#table td.chosen"),
      figures.map((value) => value.toFixed(3)),
      id,
    );
  }
});

test("a partial board says how partial it is, and the full one what it sets apart", () => {
  const [full, { id, coverage }] = readStandings("tsb-ad-u").boards;
  const [notice] = texts(files.get(`tasks/tsb-ad-u/parts/${id}/index.html`), ".notice");
  for (const part of [`${coverage.have} of 350`, ...coverage.missingFamilies]) assert.match(notice, part);
  assert.ok(texts(files.get("tasks/tsb-ad-u/index.html"), "#apart p").includes(full.apart[0].reason));
});

test("the downloads are what rank prints", async () => {
  for (const [format, file] of [
    ["csv", "vus-pr.csv"],
    ["latex", "vus-pr.tex"],
  ]) {
    const { stdout } = await podium(["rank", "anomaly-demo", "--format", format]);
    assert.is(files.get(`tasks/anomaly-demo/tables/${file}`).trim(), stdout.trim());
  }
});

test("the command writes the same bytes from a copy elsewhere, and prints the path last", async () => {
  const cwd = join(demoWith(), "..");
  const { code, stdout } = await podium(["site", "anomaly-demo", "--out", "a b"], {
    cwd,
    env: { TZ: "Asia/Tokyo", LC_ALL: "de_DE.UTF-8" },
  });
  assert.is(code, 0);
  assert.is(stdout, `${join(cwd, "a b/index.html")}\n`);
  for (const [path, text] of files)
    if (path.startsWith("tasks/anomaly-demo/")) assert.is(readFileSync(join(cwd, "a b", path), "utf8"), text, path);
});

test("a javascript: link is refused, in the standings and in an entry", async () => {
  const link = "javascript:alert(1)";
  const quoted = demoWith("standings.json", ({ boards }) => boards[0].rows[0].sources.push({ cite: "A", link }));
  await refuses(() => buildSite({ folders: [quoted] }), /standings\.json.*javascript:alert.*not an http/);
  const entered = demoWith("entries/z-score/entry.json", (entry) => Object.assign(entry, { link }));
  await refuses(() => buildSite({ folders: [entered] }), /entry\.json.*http/);
});

test("no id in the standings leads out of the site's folder", async () => {
  const folder = demoWith("standings.json", ({ task, boards }) => {
    task.id = boards[0].id = boards[0].rows[0].id = "../../../escape";
  });
  const paths = [...(await buildSite({ folders: [folder] })).files.keys()];
  assert.equal(
    paths.filter((path) => path.includes("..")),
    [],
  );
});

test("standings that are damaged or out of step with the entries say to rank again", async () => {
  await refuses(
    () => buildSite({ folders: [demoWith("standings.json", ({ boards }) => delete boards[0].rows)] }),
    /podium rank/,
  );
  const behind = demoWith("standings.json", ({ boards }) => boards[0].rows.pop());
  assert.match((await buildSite({ folders: [behind] })).notices[0], /lack random; run "podium rank anomaly-demo"/);
  rmSync(join(behind, "anomaly-demo/entries/z-score"), { recursive: true });
  await refuses(() => buildSite({ folders: [behind] }), /z-score, which is gone/);
  await refuses(() => buildSite({ tasks: ["tab_u"] }), /did you mean "tab-[um]"/);
});

test("a template, the title and the address can be set", async () => {
  const templates = folderWith({ "footer.hbs": "<p>Ours, {{siteTitle}}</p>", "style.css": "p {}" });
  const own = await buildSite({ tasks: ["anomaly-demo"], title: "A & <B>", url: "https://example.org/b", templates });
  const page = own.files.get("tasks/anomaly-demo/entries/z-score.html");
  assert.equal(texts(page, "footer"), ["Ours, A & <B>"]);
  assert.match(texts(page, "#badge code")[0], "(https://example.org/b/tasks/anomaly-demo/entries/z-score.svg)");
  assert.is(own.files.get("style.css"), "p {}");
  const broken = (written) => () => buildSite({ tasks: [], templates: folderWith(written) });
  await refuses(broken({ "foter.hbs": "" }), /did you mean "footer.hbs"/);
  await refuses(broken({ "about.hbs": "{{#if}" }), /about\.hbs: Parse error on line 1/);
});

test.run();
