// Every catalogue, and how a player comes by theirs.

import { join } from "node:path";

import { catalogue, LANGUAGES } from "./catalogue.js";
import { Player } from "./player.js";
import { openWith, someProgress, stored } from "./progress.js";
import { ROOT } from "./server.js";
import { expect, test } from "./support.js";

const [english, spanish, german] = ["en", "es", "de"].map(catalogue);
const catalogues = (site) => [...new Set(site.requests.flatMap((name) => /words-(.*)\.json/.exec(name)?.slice(1) ?? []))];

// The build refuses a missing key or slot. Only Intl knows which plural forms a language needs.
test("each catalogue has every plural form that a count can need", () => {
  const counted = Object.keys(english).filter((key) => key.endsWith(".one")).map((key) => key.slice(0, -4));
  for (const language of LANGUAGES) {
    const [words, rules] = [catalogue(language), new Intl.PluralRules(language)];
    const forms = [...new Set(Array.from({ length: 10_001 }, (_, count) => rules.select(count)))];
    const wanted = counted.flatMap((key) => forms.map((form) => `${key}.${form}`));
    expect(wanted.filter((key) => !words[key]), language).toEqual([]);
  }
});

test("the browser's list picks the language, and a regional form falls back", async ({ context, site }) => {
  for (const [tags, language] of [[["nl", "fr-CA", "en"], "fr"], [["pt-PT"], "pt-BR"], [["zh-CN"], "zh-Hans"], [["en-GB", "de"], "en"], [["sw"], "en"]]) {
    const page = await context.newPage();
    await page.addInitScript((value) => Object.defineProperty(navigator, "languages", { value }), tags);
    site.requests.length = 0;
    await new Player(page, site.url).open();
    await expect(page.locator("html")).toHaveAttribute("lang", language);
    expect(catalogues(site)).toEqual([language]);
  }
});

test.describe("in Spanish", () => {
  test.use({ locale: "es-MX" });

  test("the first paint has no English, and needs no wasm", async ({ page, site }) => {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route("**/page_bg.wasm", () => {});
    await page.route("**/words-es.json", (route) => released.then(() => route.continue()));
    await page.goto(site.url, { waitUntil: "domcontentloaded" });
    await expect(page.locator("h1")).toBeHidden();
    await expect(page).toHaveTitle("Noughts");
    release();
    await expect(page.getByRole("link", { name: spanish["game.four-in-a-row.name"] })).toBeVisible();
    await expect(page).toHaveTitle(new RegExp(spanish["app.tagline"]));
    await expect(page.locator(".stars").first()).toHaveAccessibleName(spanish["menu.stars"].replace("{earned}", "0"));
  });

  test("Settings overrides it in mid-game, for good, and the address stays as it is", async ({ player, page }) => {
    await player.open("#/classic?vs=friend&moves=5");
    await player.play(1);
    await player.press(spanish["common.menu"], spanish["settings.name"], "Deutsch");
    await expect(player.button(german["play.undo"])).toBeVisible();
    await player.expectMoves("5-1");
    await player.reload();
    await expect(page).toHaveTitle(new RegExp(german["game.classic.name"]));
    await player.open("#/settings");
    await player.press(german["settings.browser-language"]);
    await expect(page.locator("h1")).toHaveText(spanish["settings.name"]);
  });

  test("a language that cannot load changes nothing, and can be tried again", async ({ player, page, site }) => {
    site.missing = /-de\.json/;
    await player.open("#/settings");
    await player.press("Deutsch");
    await expect(page.getByRole("alert")).toContainText(spanish["app.words-failed"]);
    await expect(player.button("Deutsch")).toHaveAttribute("aria-pressed", "false");
    expect(await stored(player)).toEqual({ entries: {}, records: {} });
    site.missing = null;
    await player.press("Deutsch");
    await expect(page.locator("h1")).toHaveText(german["settings.name"]);
    await expect(page.getByRole("alert")).toHaveCount(0);
    site.missing = /-de\.json/;
    await player.reload();
    await expect(page.locator("h1")).toHaveText(english["settings.name"]);
  });

  test("dates are the language's own", async ({ player, page }) => {
    await page.clock.setFixedTime(new Date("2027-01-04T12:00:00"));
    await player.open("#/puzzle");
    await player.press(spanish["puzzle.more"]);
    await expect(page.locator(".calendar")).toContainText("enero de 2027LMXJVSD");
  });

  test.describe("offline", () => {
    test.use({ serviceWorkers: "allow" });

    test("it is kept, and a language that is not says so", async ({ player, page, site }) => {
      await player.open("#/settings");
      await page.waitForFunction(() => caches.match(`${document.documentElement.dataset.code}/words-es.json`).then(Boolean));
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      expect(catalogues(site)).toEqual(["es"]);
      site.close();
      await player.reload();
      await player.press("Deutsch");
      await expect(page.getByRole("alert")).toContainText(spanish["app.words-failed"]);
      await player.reload();
      await expect(page.locator("h1")).toHaveText(spanish["settings.name"]);
    });
  });
});

test.describe("in Arabic", () => {
  test.use({ locale: "ar-EG" });

  test("the page runs from the right, and the board and its numbers do not", async ({ player, page }) => {
    await player.open("#/four-in-a-row?moves=17");
    const left = async (selector) => (await page.locator(selector).first().boundingBox()).x;
    expect(await left(".bar button")).toBeGreaterThan(await left("h1"));
    expect(await left('[data-move="1"]')).toBeLessThan(await left('[data-move="7"]'));
    await expect(page.locator('[data-move="7"]')).toHaveAccessibleName(/7/);
  });
});

/** Addresses, each with what to wait for and then the keys of the buttons to press, looking after each. */
const TOUR = [
  ["#/classic?moves=5-1-9-5", ".problem"],
  ["#/advanced", ".levels"],
  ["#/friends", ".empty", "friends.invite"],
  ["#/advanced?vs=medium&clock=100&moves=1-4-2-5", ".board", "play.hint", "hint.tell", "common.menu"],
  ["#/five-by-five?vs=easy&moves=13-8-7-9-12-10", ".board", "play.restart"],
  ["#/ultimate?vs=friend&moves=55-51", ".board"],
  ["#/pyramid?vs=hard&you=o&moves=6-1-7-3-8", "dialog"],
  ["#/four-in-a-row/review?vs=easy&you=o&moves=4131215", ".moments button"],
  ["#/puzzle/4", "[data-mark]", "puzzle.more"],
  ["#/games", ".game"],
  ["#/statistics", ".empty, .summary"],
  ["#/settings", ".languages"],
  ["#/live", "input"],
];

/** Text that spills out of its box or is cut short, and words broken in the middle where the language has spaces. */
function cutOff() {
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen, .board, [name=opponent] > legend");
  const boxes = [...document.querySelectorAll("html, dialog, button, .button, .card, .choice, .player, .who > *, .status, h1, h2, p, th")];
  const spilt = boxes.filter((box) => isShown(box) && box.scrollWidth > box.clientWidth + 1);
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const broken = [];
  while (walker.nextNode()) {
    const text = walker.currentNode;
    for (const { 0: word, index } of isShown(text.parentElement) ? text.data.matchAll(/[\p{sc=Latin}\p{sc=Arabic}\p{sc=Devanagari}]+/gu) : []) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size > 1) broken.push(word);
    }
  }
  const board = document.querySelector(".board") && document.documentElement;
  const pushed = board && board.scrollHeight > board.clientHeight ? ["the controls are off the screen"] : [];
  return [...spilt.map((box) => box.textContent.slice(0, 60)), ...broken, ...pushed];
}

for (const language of LANGUAGES) {
  test.describe(language, () => {
    test.use({ locale: language, viewport: { width: 320, height: 568 } });

    test("no text is cut off at 320 px", async ({ player, page }) => {
      const [words, found] = [catalogue(language), []];
      const look = async (where) => {
        found.push(...(await page.evaluate(cutOff)).map((text) => `${where}: ${text}`));
        if (process.env.PICTURES) await page.screenshot({ path: join(ROOT, "target/tour", `${language} ${where.replace(/\W+/g, "-")}.png`) });
      };
      for (const [address, selector, ...buttons] of TOUR) {
        // The positions before it are practice, which leaves nothing to list.
        await (address === "#/games" ? openWith(player, someProgress(), address) : player.open(address));
        await page.locator(selector).first().waitFor();
        await look(address);
        for (const key of buttons) {
          await player.press(words[key]);
          if (key.includes("hint")) await page.locator("[data-reason]").waitFor();
          await look(`${address} ${key}`);
        }
      }
      expect(found).toEqual([]);
    });
  });
}
