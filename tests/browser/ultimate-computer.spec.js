// Ultimate's computer and coach, in the real worker.

import { expect, test } from "./support.js";

/** X can win with 35. */
const NEARLY_WON = "71-15-51-17-77-75-53-33-31-13-39-95-52-27-74-43";

test("one worker, and so one tree, lasts through Expert's moves and a hint", async ({ player, page }) => {
  let workers = 0;
  page.on("worker", () => workers++);
  await player.open("#/ultimate?vs=expert&you=o");
  await expect(player.marks).toHaveCount(1, { timeout: 15_000 });
  await player.play(await player.hint());
  await expect(player.marks).toHaveCount(3, { timeout: 15_000 });
  expect(workers).toBe(1);
  expect(await page.workers()[0].evaluate(() => self.memory.buffer.byteLength)).toBeLessThan(64e6);
});

test("only Ultimate needs the weights, and without them it offers a retry", async ({ player, site }) => {
  site.missing = /ultimate\.bin/;
  await player.open("#/classic?vs=perfect&you=o");
  await expect(player.marks).toHaveCount(1);
  await player.open("#/ultimate?vs=easy&you=o");
  await expect(player.dialog).toContainText("could not think");
  site.missing = null;
  await player.press("Try again");
  await expect(player.marks).toHaveCount(1);
});

test("a hint is worded as an estimate until it is proved", async ({ player }) => {
  await player.open("#/ultimate?vs=friend&moves=59-95-58-85");
  await player.hint();
  await expect(player.status).toContainText("only an estimate");
  await player.open(`#/ultimate/retry?vs=friend&moves=${NEARLY_WON}`);
  expect(Number(await player.hint())).toBe(35);
  await expect(player.status).toHaveAttribute("data-reason", "completes-line");
  await expect(player.status).not.toContainText("estimate");
});

test("a review flags the move that gave the game away, and passes no verdict on the opening", async ({ player, page }) => {
  await player.open(`#/ultimate/review?vs=easy&you=o&moves=${NEARLY_WON}-35`);
  await expect(player.status).toContainText("Can you find a better move?", { timeout: 15_000 });
  await expect(page.locator('[data-ply="16"]')).toHaveAttribute("data-flag", "gave-win");
  await expect(page.locator('[data-ply="17"]')).toHaveAttribute("data-verdict", "best");
  await expect(page.locator('[data-ply="1"]')).not.toHaveAttribute("data-verdict");
});

test("a puzzle is on the shelf, and hints solve it", async ({ player, page }) => {
  await player.open("#/puzzle");
  await player.press("More puzzles", "Ultimate");
  await expect(page).toHaveURL(/puzzle\/ultimate\/\d+$/);
  await player.open("#/puzzle/ultimate/0");
  await expect(player.status).toHaveText("X to play and win in 2");
  await player.play(await player.hint());
  await expect(player.status).toContainText("Now win in 1");
  await player.play(await player.hint());
  await player.expectState("x-won");
});
