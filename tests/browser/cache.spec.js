// The offline cache, when something else clears it or takes the site's address.

import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { DIST } from "./server.js";
import { expect, test } from "./support.js";

test.use({ serviceWorkers: "allow" });

test.beforeEach(async ({ player, page }) => {
  await player.open();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
});

const registrations = (page) => page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length);

const cachedFiles = (page) =>
  page.evaluate(async () => {
    const files = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return files.flat().length;
  });

test("a cache that was cleared is filled again by the next visit", async ({ player, page, site }) => {
  const whole = await cachedFiles(page);
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  expect(await cachedFiles(page)).toBe(0);
  await player.reload();
  await expect.poll(() => cachedFiles(page)).toBe(whole);
  site.close();
  await player.reload();
  await player.open("#/four-in-a-row?vs=perfect&you=o");
  await player.expectMoves("4");
});

test("another project at the same address is shown at once, with its own files", async ({ page, site }) => {
  site.folder = test.info().outputPath("other");
  mkdirSync(site.folder, { recursive: true });
  writeFileSync(join(site.folder, "index.html"), "<h1>Another project</h1>");
  writeFileSync(join(site.folder, "manifest.json"), "theirs");
  await page.reload();
  await expect(page.getByRole("heading")).toHaveText("Another project");
  expect(await page.evaluate(async () => (await fetch("manifest.json")).text())).toBe("theirs");
  expect([await registrations(page), await cachedFiles(page)]).toEqual([0, 0]);
});

test("a debug build at the same address is shown at once", async ({ player, page, site }) => {
  site.folder = test.info().outputPath("debug");
  cpSync(DIST, site.folder, { recursive: true });
  const release = readFileSync(join(DIST, "index.html"), "utf8");
  writeFileSync(join(site.folder, "index.html"), release.replace('data-offline="on"', 'data-offline="off"'));
  await player.reload();
  await expect(page.locator("html")).toHaveAttribute("data-offline", "off");
  expect(await registrations(page)).toBe(0);
});
