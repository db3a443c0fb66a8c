import { spy } from "./player.js";
import { openOwnRound } from "./progress.js";
import { expect, test, TIMED } from "./support.js";

test.beforeEach(({ player }) => player.freezeTime());

test("the clock runs out: the oldest mark goes, a dialog says so and the turn passes", { tag: "@desktop-too" }, async ({ player, page }) => {
  await player.open(TIMED);
  await expect(player.timer).toHaveText("10");
  await page.clock.runFor(7_000);
  await expect(player.timer).toHaveText("3");
  await page.clock.runFor(60_000);
  await expect(player.dialog).toContainText("Time's up");
  await expect(player.dialog.getByRole("button")).toHaveText(["Continue", "Restart Game", "Exit Game"]);
  await expect(player.cell(1)).not.toHaveAttribute("data-mark");
  await player.press("Continue");
  await player.expectState("o-to-move");
  await expect(player.timer).toHaveText("10");
  await player.press("Undo");
  await player.play(9, 7);
  await expect(player.cell(1)).toHaveClass(/leaving/);
});

test("the countdown is big, and its last three seconds are seen and felt", async ({ player, page }) => {
  await page.addInitScript(spy);
  await player.open("#/advanced?vs=friend");
  await player.play(1, 4, 2, 5);
  const [board, numeral] = [await player.board.boundingBox(), await player.timer.boundingBox()];
  expect(numeral.height).toBeGreaterThan(board.height / 5);
  const ring = () => page.locator(".stage").evaluate((stage) => getComputedStyle(stage, "::after").borderTopStyle);
  const vibrations = () => page.evaluate(() => window.heard.vibrations);
  await page.clock.runFor(6_500);
  await expect(player.timer).toHaveText("4");
  expect(await ring()).toBe("none");
  const before = await vibrations();
  await page.clock.runFor(3_000);
  await expect(player.timer).toHaveText("1");
  expect([await ring(), await player.board.boundingBox()]).toEqual(["solid", board]);
  await expect.poll(vibrations).toBe(before + 3);
});

test("Restart Game in “Time's up” asks first", async ({ player, page }) => {
  await player.open(TIMED);
  await player.timer.waitFor();
  await page.clock.runFor(10_000);
  await player.press("Restart Game");
  await expect(player.dialog).toContainText("Restart this game?");
  await player.press("Keep playing");
  await player.expectMoves("1-4-2-5-t");
});

test("a hidden page, an open dialog and a jump of the system clock cost no time", async ({ player, page }) => {
  await player.open(TIMED);
  await page.clock.runFor(4_000);
  await player.setHidden(true);
  await page.clock.runFor(60_000);
  await player.setHidden(false);
  await player.press("Menu");
  await page.clock.runFor(60_000);
  await player.press("Close");
  await page.clock.setSystemTime(new Date("2030-01-01"));
  await page.clock.runFor(100);
  await expect(player.timer).toHaveText("6");
  expect(await player.moves()).toBe("1-4-2-5");
});

test("a reload, or a visit to the menu, keeps the time left, and gives three seconds to look", async ({ player, page }) => {
  await player.open("#/advanced?vs=friend");
  await player.play(1, 4, 2, 5);
  await page.clock.runFor(4_000);
  await expect(player.timer).toHaveText("6");
  await player.reload();
  await expect(player.timer).toHaveText("6");
  await player.press("Back");
  await page.clock.runFor(60_000);
  await player.follow("Resume Advanced");
  await expect(player.timer).toHaveText("6");
  await page.clock.runFor(5_000);
  await expect(player.timer).toHaveText("4");
});

test("Exit stops the clock and its ticks", async ({ player, page }) => {
  await page.addInitScript(spy);
  await openOwnRound(player, TIMED);
  await player.press("Exit", "Exit Game");
  await page.clock.runFor(60_000);
  expect(await page.evaluate(() => window.heard.tones)).toBe(0);
  await player.press("Back to the menu");
  await player.follow("Resume Advanced");
  await player.expectMoves("1-4-2-5");
});

test("the clock waits behind the share sheet", async ({ player, page }) => {
  await player.open(TIMED);
  await page.evaluate(() => void (navigator.share = () => new Promise((resolve) => (window.closeSheet = resolve))));
  await player.press("Menu", "Share");
  await page.clock.runFor(60_000);
  await page.evaluate(() => window.closeSheet());
  await page.clock.runFor(2_000);
  await expect(player.timer).toHaveText("8");
});

test("the menu and the puzzle move on to the new day, left open overnight", async ({ player, page }) => {
  await player.open();
  const other = await player.newTab("#/puzzle");
  for (const shown of [page.locator(".card.puzzle"), other.page.locator(".task")]) await expect(shown).toContainText("Pyramid · win in 2");
  await page.clock.fastForward("13:00:00");
  for (const shown of [page.locator(".card.puzzle"), other.page.locator(".task")]) await expect(shown).toContainText("Advanced · win in 3");
});

test("a timed round has a clock in each card, which a dialog pauses, and whoever runs out loses", async ({ player, page }) => {
  await player.open("#/four-in-a-row");
  await player.pick("Friend here");
  await player.pickOptions("1 min");
  await player.press("Start");
  const [x, o] = [1, 2].map((number) => player.card(number).locator("[role=timer]"));
  const board = await player.board.boundingBox();
  await player.play(1);
  await page.clock.runFor(5_000);
  await expect(o).toHaveText("1:00");
  await player.play(4);
  await page.clock.runFor(10_000);
  await expect(x).toHaveText("0:50");
  await player.play(7);
  await expect(x).toHaveText("0:52");
  await player.press("Menu");
  await page.clock.runFor(90_000);
  await player.press("Close");
  await expect(o).toHaveText("1:00");
  await page.clock.runFor(61_000);
  await player.expectState("x-won");
  await expect(player.dialog).toContainText("Player 2 ran out of time");
  expect(await player.board.boundingBox()).toEqual(board);
  await player.press("Review");
  await expect(page.getByRole("main")).toContainText("ran out of time");
});
