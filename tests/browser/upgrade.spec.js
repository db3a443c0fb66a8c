// A browser that holds the first release's real build, and what that build has saved.

import { DIST, FIRST_DIST } from "./server.js";
import { expect, test } from "./support.js";

test.use({ serviceWorkers: "allow", hasTouch: false, isMobile: false });

test("the first release updates to this one and keeps everything, and its open tab destroys nothing", async ({ player, page, site }) => {
  site.folder = FIRST_DIST;
  await player.open("#/classic?vs=easy&moves=1-4-2-5");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await player.play(3);
  await player.press("Restart Game");
  await player.open("#/four-in-a-row?moves=4-4-5");
  await player.press("Undo");
  await player.open("#/settings");
  await player.pick("Dark");
  const old = await player.newTab("#/pyramid?moves=7-1");
  await player.open("#/");

  site.folder = DIST;
  await page.evaluate(async () => void (await navigator.serviceWorker.ready).update());
  await player.press("Update");
  await expect(page.getByRole("link", { name: "Misère" })).toBeVisible();
  await player.started();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(page.getByRole("link", { name: "Classic" }).first()).toHaveAccessibleName(/1 of 4 stars/);
  await player.follow("Resume Classic");
  await expect(player.card(1)).toHaveAttribute("data-wins", "1");
  await player.press("Back");
  await player.follow("Resume Four in a row");
  await player.press("Menu", "Redo");
  await player.expectMoves("4-4-5");
  await player.open("#/misere?moves=1-4-2-9");
  await player.play(3);

  await old.play(6, 3, 8);
  await old.press("Restart Game");
  await old.open("#/four-in-a-row?moves=4-4");
  await old.play(1);
  await expect(old.page.getByRole("status").locator("span")).toBeEmpty();

  await player.open("#/statistics");
  await expect(page.locator("tbody tr")).toHaveText(["Easy10001", "Friend10001", "Friend00010"]);
  await player.open("#/games");
  for (const moves of ["4-4-5", "4-4-1"]) await expect(page.locator(`a[href$="moves=${moves}"]`)).toHaveCount(1);
  await expect(page.locator('[data-past-game="misere"]')).toHaveCount(1);
  expect(Object.keys(await player.storage()).filter((key) => key.includes("aside"))).toEqual([]);
});

test("friends on the two releases play each other by link", async ({ player, page, site }) => {
  await page.addInitScript(() => (navigator.share = async (data) => void (window.shared = data.url)));
  const send = async () => {
    await player.press("Send link");
    return new URL(await page.evaluate(() => window.shared)).hash;
  };
  let link = "#/classic?by=link&clock=off";
  for (const [turn, move] of [1, 4, 2, 5].entries()) {
    // The two releases keep their games under different names, so one browser can stand for both.
    await page.goto("about:blank");
    site.folder = turn % 2 ? FIRST_DIST : DIST;
    site.missing = /sw\.js/;
    await player.open(link);
    await player.play(move);
    link = await send();
    if (turn % 2) await page.evaluate(() => localStorage.removeItem("noughts.game.classic"));
  }
  await page.goto("about:blank");
  site.folder = DIST;
  await player.open(link);
  await player.play(3);
  await expect(player.dialog).toContainText("You win");
  expect(Object.keys(await player.storage()).filter((key) => key.includes("play."))).toHaveLength(1);
});
