// Run by scripts/pictures.

import { readFileSync } from "node:fs";

import { chromium } from "@playwright/test";

import { launchOptions, PHONE } from "./browser/chromium.js";
import { settled } from "./browser/inspection.js";
import { Player } from "./browser/player.js";
import { SCREENS } from "./browser/screens.js";
import { serve } from "./browser/server.js";

const [site, browser] = [await serve(), await chromium.launch(launchOptions)];

async function draw(path, width, height, html) {
  const page = await browser.newPage({ viewport: { width, height } });
  await page.setContent(`<body style="margin: 0; height: 100vh; display: flex; gap: 1.2vw; place-content: center; align-items: center; background: #14161f">${html}`);
  await page.screenshot({ path });
}

// The tests give Advanced a long clock, and the picture should show the usual one.
const views = { ...SCREENS, advanced: (player) => player.open("#/advanced?vs=friend&moves=2-1-5-8-7") };
const phones = [];
for (const [name, colorScheme] of [["menu", "light"], ["advanced", "dark"], ["win", "light"], ["ultimate", "dark"], ["key moments", "light"]]) {
  const page = await browser.newPage({ ...PHONE, viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, colorScheme });
  await views[name](new Player(page, site.url, true));
  await page.waitForTimeout(1500);
  await settled(page);
  const source = `data:image/png;base64,${(await page.screenshot()).toString("base64")}`;
  phones.push(`<img src="${source}" style="height: 93vh; border-radius: 3vh; outline: 1px solid #555">`);
}
await draw("docs/picture.png", 1640, 640, phones.join(""));
await draw("assets/icons/preview.png", 1200, 630, phones.slice(0, 3).join(""));
for (const size of [192, 512]) await draw(`assets/icons/icon-${size}.png`, size, size, readFileSync("assets/icons/icon.svg", "utf8"));
await browser.close();
site.close();
