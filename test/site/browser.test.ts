import { existsSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { parse } from "csv-parse/sync";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { versus } from "../../lib/api/versus.ts";
import { folderOf } from "../../lib/entries/places.ts";
import { readStandings } from "../../lib/ranking/standings-file.ts";
import { buildSite } from "../../lib/views/site/build.ts";
import { writeSite } from "../../lib/views/site/write-site.ts";
import { podium, testWith, withServer } from "../support.ts";
import { launchChromium, problemsDuring } from "./browser.ts";
import { HOSTILE_NAME, HOSTILE_SOURCE, hostileWorkspace } from "./workspace.ts";

const HOSTILE_PAGE = `tasks/anomaly-demo/entries/${folderOf(HOSTILE_NAME)}.html`;
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };
let started: Promise<{ browser; cwd: string }> | undefined;

async function start() {
  const cwd = await hostileWorkspace();
  const commands = [
    ["site", "anomaly-demo", "--out", "demo"],
    ["run", "anomaly-demo", "z-score", "--family", "ecg", "--jobs", "1", "--report", "demo/report.html"],
  ];
  for (const { code, stderr } of await Promise.all(commands.map((args) => podium(args, { cwd }))))
    assert.is(code, 0, stderr);
  writeSite(join(cwd, "tab"), (await buildSite({ tasks: ["tab-u"] })).files);
  return { browser: await launchChromium(), cwd };
}

test.after(async () => (await started)?.browser.close());

/** A test on a built site, opened from `file://`. */
function inBrowser(name, site, options, work) {
  testWith("chromium")(name, async () => {
    started ??= start();
    const { browser, cwd } = await started;
    const base = `${pathToFileURL(join(cwd, site))}/`;
    assert.equal(await problemsDuring(browser, base, options, (page) => work(page, base)), []);
  });
}

const shownNames = (page, section = "#table") =>
  page.$$eval(`${section} tbody tr`, (rows) =>
    rows.filter((row) => row.checkVisibility()).map((row) => row.dataset.name),
  );
const tabRows = () => readStandings("tab-u").boards.find(({ id }) => id === "published").rows;

inBrowser("TAB's table sorts by mouse and keyboard, and the address keeps the order", "tab", {}, async (page, base) => {
  await page.goto(`${base}tasks/tab-u/index.html`);
  const figures = async () =>
    (await shownNames(page)).map((name) => tabRows().find((row) => row.name === name).overall["vus-roc"]);
  const known = (await figures()).filter((value) => value !== null).sort((a, b) => a - b);
  const missing = new Array(65 - known.length).fill(null);
  await page.getByRole("button", { name: "VUS-ROC" }).click();
  assert.equal(await figures(), [...known.toReversed(), ...missing]);
  await page.keyboard.press("Enter");
  assert.equal(await figures(), [...known, ...missing]);
  await page.goto(page.url());
  assert.equal(await figures(), [...known, ...missing]);
  assert.is(await page.textContent("#table th[aria-sort=ascending]"), "VUS-ROC");
});

inBrowser(
  "a filter narrows the table and the heat map, and survives a switch of metric",
  "tab",
  {},
  async (page, base) => {
    await page.goto(`${base}tasks/tab-u/index.html`);
    const wanted = (rows) => rows.map(({ name }) => name).filter((name) => /timer|kmeans/i.test(name));
    await page.getByRole("searchbox").fill("timer, KMeans");
    assert.equal(await shownNames(page), wanted(tabRows()));
    assert.equal(await shownNames(page, "#families"), wanted(tabRows()));
    await page.getByRole("navigation", { name: "Metric" }).getByText("Affiliation-F").click();
    await page.waitForURL(/by-affiliation-f\.html\?q=/);
    const byAffiliation = tabRows().sort((a, b) => b.overall["affiliation-f"] - a.overall["affiliation-f"]);
    assert.equal(await shownNames(page), wanted(byAffiliation));
    assert.is(await page.textContent("output"), `${wanted(tabRows()).length} of 65 shown`);
  },
);

inBrowser(
  "a whole name picks one method, Back keeps it, and a metric's tab has its own order",
  "tab",
  {},
  async (page, base) => {
    await page.goto(`${base}tasks/tab-u/index.html`);
    await page.getByRole("button", { name: "VUS-ROC" }).click();
    await page.getByRole("navigation", { name: "Metric" }).getByText("Affiliation-F").click();
    await page.waitForURL(/by-affiliation-f\.html$/);
    const ranks = (await page.locator("#table tbody .rank").allTextContents()).map(Number).filter(Boolean);
    assert.equal(
      ranks,
      ranks.toSorted((a, b) => a - b),
    );
    await page.getByRole("searchbox").fill("lof");
    assert.ok(tabRows().filter(({ name }) => /lof/i.test(name)).length > 1);
    assert.equal(await shownNames(page), ["LOF"]);
    await page.getByLabel("Pick a method").selectOption("KMeans");
    await page.locator("#table a.name:visible").first().click();
    await page.waitForURL(/entries/);
    await page.goBack();
    await page.waitForFunction(() => document.querySelector("[name=q]").value === "lof, KMeans");
    assert.equal((await shownNames(page)).sort(), ["KMeans", "LOF"]);
    assert.match(
      await page.textContent(".filtered:visible"),
      /downloads are still those of the whole board.*--only KMeans/s,
    );
  },
);

inBrowser(
  "on a phone, focus never hides behind the pinned column",
  "tab",
  { viewport: { width: 390, height: 800 } },
  async (page, base) => {
    await page.goto(`${base}tasks/tab-u/index.html`);
    const headings = page.locator(".heat thead a");
    await headings.last().focus();
    for (let left = await headings.count(); left > 1; left--) {
      await page.keyboard.press("Shift+Tab");
      const gap = await page.evaluate(
        () =>
          document.activeElement.getBoundingClientRect().left -
          document.querySelector(".heat .pinned").getBoundingClientRect().right,
      );
      assert.ok(gap >= 0, `${gap}`);
    }
  },
);

inBrowser("any two methods show and download the cases that podium versus gives", "demo", {}, async (page, base) => {
  await page.goto(`${base}tasks/anomaly-demo/versus.html?a=z-score`);
  await page.getByLabel("The other method").selectOption("spectral-residual");
  await page.getByLabel("Metric").selectOption("f1");
  await page.reload();
  const { cases } = await versus("anomaly-demo", "z-score", "spectral-residual", { metric: "f1" });
  const won = ["a", "b"].map((side) =>
    cases
      .filter(({ winner }) => winner === side)
      .map((each) => each.case)
      .sort(),
  );
  const shown = await page.$$eval("#versus tbody", (bodies) =>
    bodies.map(({ rows }) => [...rows].map((row) => row.cells[0].textContent).sort()),
  );
  assert.ok(won.every(({ length }) => length > 0));
  assert.equal(shown, won);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download as CSV").click()]);
  const figures = (lines) => lines.map((line) => [line.case, +line.a, +line.b].join()).sort();
  assert.equal(figures(parse(readFileSync(await download.path()), { columns: true })), figures(cases));
});

inBrowser(
  "a tag opens by keyboard, and a command is copied",
  "demo",
  { permissions: ["clipboard-read", "clipboard-write"] },
  async (page, base) => {
    await page.goto(`${base}tasks/anomaly-demo/index.html`);
    await page.locator("#table .flag summary").first().press("Enter");
    assert.match(await page.locator("#table .flag[open]").innerText(), "A reconstruction of");
    await page.locator("#protocol").getByRole("button", { name: "Copy" }).click();
    assert.is(await page.evaluate(() => navigator.clipboard.readText()), "podium run anomaly-demo my-program.py");
  },
);

inBrowser("the menu shows who is tied with the leader, and the theme is remembered", "demo", {}, async (page, base) => {
  await page.goto(`${base}tasks/anomaly-demo/index.html?sort=nonsense&show=nonsense`);
  const [all, tied] = [await shownNames(page), await page.locator("#table td .tied").count()];
  await page.getByLabel("Which methods to show").selectOption("top");
  assert.ok(tied + 1 < all.length);
  assert.is((await shownNames(page)).length, tied + 1);
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await paper();
  await page.getByRole("button", { name: "light and dark" }).click();
  await page.reload();
  assert.is.not(await paper(), light);
});

inBrowser(
  "without a script every row shows, and no dead control",
  "tab",
  { javaScriptEnabled: false },
  async (page, base) => {
    await page.goto(`${base}tasks/tab-u/index.html`);
    assert.is(await page.locator("#table tbody tr:visible").count(), 65);
    assert.is(await page.locator("input:visible, button:visible").count(), 0);
  },
);

inBrowser("markup in a name, a description, a source and a failure stays text", "demo", {}, async (page, base) => {
  await page.goto(base + HOSTILE_PAGE);
  assert.ok((await page.textContent("h1")).startsWith(HOSTILE_NAME));
  assert.is(await page.textContent(".lead"), '"><i>mine</i>');
  assert.is(await page.textContent(".source code"), HOSTILE_SOURCE);
  assert.match(await page.textContent(".message"), "<b>falling</b>");
  assert.is(await page.locator("main :is(script, i, b, [onerror])").count(), 0);
  assert.ok(await page.$eval("#badge img", (badge) => badge.naturalWidth > 100));
});

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 390],
]) {
  const options = { colorScheme, viewport: { width, height: 900 } };
  inBrowser(
    `each type of page passes axe and fits, ${colorScheme} at ${width} pixels`,
    "demo",
    options,
    async (page, base) => {
      const task = ["index", "families/ecg", "versus"].map((name) => `tasks/anomaly-demo/${name}.html`);
      for (const path of [
        "index.html",
        "submit.html",
        ...task,
        HOSTILE_PAGE,
        "metrics/index.html",
        "metrics/anomaly/vus-pr.html",
        "report.html",
      ]) {
        await page.goto(base + path);
        await page.evaluate(axe.source);
        const { violations } = await page.evaluate(() =>
          window.axe.run({ resultTypes: ["violations"], preload: false }),
        );
        const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
        assert.equal(
          serious.map(({ id, nodes }) => `${path}: ${id}: ${nodes[0].html}`),
          [],
        );
        assert.is(await page.evaluate(() => document.documentElement.scrollWidth), width, path);
      }
    },
  );
}

testWith("chromium")("every link leads somewhere when the site is served under a path", async () => {
  started ??= start();
  const { browser, cwd } = await started;
  const serve = ({ url }, response) => {
    const file = join(cwd, new URL(url, "http://host").pathname);
    if (existsSync(file))
      response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "text/plain" }).end(readFileSync(file));
    else response.writeHead(404).end();
  };
  await withServer(serve, async (origin) => {
    const base = `${origin}/demo/`;
    const queue = new Set([`${base}index.html`]);
    const problems = await problemsDuring(browser, base, {}, async (page) => {
      for (const address of queue) {
        // The other metrics' family pages are of one pattern, and build.test.ts follows their links.
        if (address.includes("/families/by-")) continue;
        const isPage = address.endsWith(".html");
        assert.is((await (isPage ? page.goto(address) : page.request.get(address))).status(), 200, address);
        const links = isPage
          ? await page.$$eval("a[href]:not([rel~=noreferrer], [href^=blob])", (all) => all.map((a) => a.href))
          : [];
        for (const link of links) {
          assert.ok(link.startsWith(base), link);
          queue.add(link.split(/[#?]/)[0]);
        }
        if (address.endsWith(HOSTILE_PAGE)) assert.match(await page.textContent("#badge code"), `(${address})`);
      }
    });
    assert.equal(problems, []);
    assert.ok(queue.has(base + HOSTILE_PAGE) && queue.has(`${base}tasks/anomaly-demo/tables/f1.tex`));
  });
});

test.run();
