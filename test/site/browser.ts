import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

/** Debian's Chromium, kept from contacting anything by itself. */
export function launchChromium() {
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

/** Runs `work` with a page, and returns its console errors, dialogs and failed requests, and those outside `base`. */
export async function problemsDuring(browser, base, options, work) {
  const context = await browser.newContext(options);
  const problems = [];
  await context.route(
    (url) => !url.href.startsWith(base),
    (route) => {
      problems.push(`outside request: ${route.request().url()}`);
      return route.abort();
    },
  );
  const page = await context.newPage();
  page.setDefaultTimeout(120_000);
  page.on("console", (message) => message.type() === "error" && problems.push(`${page.url()}: ${message.text()}`));
  page.on("pageerror", (error) => problems.push(`${page.url()}: ${error.message}`));
  page.on("dialog", (dialog) => {
    problems.push(`dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  await work(page).finally(() => context.close());
  return problems;
}
