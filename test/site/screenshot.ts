// Retakes docs/site.png after "podium site": npx tsx test/site/screenshot.ts
import { pathToFileURL } from "node:url";
import { launchChromium } from "./browser.ts";

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1280, height: 1092 } });
await page.goto(pathToFileURL("public/tasks/tsb-ad-u/index.html").href);
await page.screenshot({ path: "docs/site.png" });
await browser.close();
