// Which language a player gets when the browser's list is awkward, or a catalogue does not come.

import { Player } from "./player.js";
import { expect, test } from "./support.js";

/** How long the page waits for a catalogue. */
const PATIENCE = 4000;
const COULD_NOT_LOAD = "That language could not load";

/** Holds back a language's catalogue, and gives the function that lets it through. */
async function stall(page, language) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/words-${language}.json`, (route) => released.then(() => route.continue()));
  return release;
}

for (const [tags, language] of [
  [["zh-TW", "en"], "en"],
  [["zh-HK", "zh", "ja"], "ja"],
  [["zh-TW", "zh-CN", "en"], "zh-Hans"],
  [["zh", "en"], "zh-Hans"],
  [["zh-TW", "nl"], "zh-Hans"],
  [["not a tag", "de-AT"], "de"],
]) {
  test(`a browser that lists ${tags.join(", ")} gets ${language}`, async ({ player, page }) => {
    await page.addInitScript((value) => Object.defineProperty(navigator, "languages", { value }), tags);
    await player.open();
    await expect(page.locator("html")).toHaveAttribute("lang", language);
  });
}

test.describe("in a German browser", () => {
  test.use({ locale: "de-DE" });

  test("a catalogue that stalls gives a game in English", async ({ player, page, site }) => {
    await player.freezeTime();
    await stall(page, "de");
    await page.goto(`${site.url}#/classic?moves=5`, { waitUntil: "domcontentloaded" });
    await page.clock.runFor(PATIENCE);
    await player.started();
    await expect(player.button("Undo")).toBeVisible();
    await player.play(1);
    await expect(player.marks).toHaveCount(2);
  });
});

test.describe("changing to German in a game's Settings", () => {
  test.beforeEach(async ({ player }) => {
    await player.open("#/classic?vs=friend&moves=5");
    await player.press("Menu", "Settings");
  });

  test("a download that fails is said in the sheet, and can be tried again", async ({ player, site }) => {
    site.missing = /words-de/;
    await player.press("Deutsch");
    await expect(player.dialog.getByRole("alert")).toContainText(COULD_NOT_LOAD);
    await expect(player.dialog.getByRole("alert")).toBeInViewport();
    site.missing = null;
    await player.press("Deutsch");
    await expect(player.page.locator("html")).toHaveAttribute("lang", "de");
  });

  test("a download that stalls shows that it is awaited, then that it failed, and is not saved", async ({ player, page }) => {
    const release = await stall(page, "de");
    await player.press("Deutsch");
    await expect(player.button("Loading…")).toBeVisible();
    await player.pause(PATIENCE);
    await expect(player.dialog.getByRole("alert")).toContainText(COULD_NOT_LOAD);
    await expect(player.button("Deutsch")).toHaveAttribute("aria-pressed", "false");
    release();
    await player.reload();
    await expect(page.locator("html")).toHaveAttribute("lang", "en");
  });

  test("a later choice outranks it", async ({ player, page }) => {
    const release = await stall(page, "de");
    await player.press("Deutsch", "Español");
    await expect(page.locator("html")).toHaveAttribute("lang", "es");
    const late = page.waitForEvent("requestfinished", (request) => request.url().includes("words-de"));
    release();
    await late;
    await player.play(1);
    await expect(page.locator("html")).toHaveAttribute("lang", "es");
    await player.reload();
    await expect(page.locator("html")).toHaveAttribute("lang", "es");
  });
});

test("a choice made in one tab reaches another", async ({ player, page, context, site }) => {
  await player.open();
  const other = new Player(await context.newPage(), site.url);
  await other.open("#/settings");
  await other.press("Deutsch");
  await expect(page.locator("html")).toHaveAttribute("lang", "de");
});
