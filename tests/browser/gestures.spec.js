// One gesture, one action.

import { spy } from "./player.js";
import { openOwnRound } from "./progress.js";
import { expect, test, TIMED } from "./support.js";

// A gesture is told by its events' own time stamps, which Playwright's clock would replace.
test.use({ realTime: true, reducedMotion: "no-preference" });

async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test("a tap makes one move, with one vibration", async ({ player, page }) => {
  await page.addInitScript(spy);
  await player.open("#/four-in-a-row?vs=friend");
  await player.play(4);
  await player.hint();
  await expect(page.locator(".suggested")).toBeVisible();
  expect(await player.moves()).toBe("4");
  expect((await player.heard()).vibrations).toBe(1);
});

test("a finger that trembles on a large square plays it, once", async ({ player }) => {
  await player.open("#/classic?vs=friend");
  const { x, y } = await centre(player.cell(5));
  await player.gesture([{ x, y }], [{ x: x + 6, y }]);
  await player.expectMoves("5");
  await expect(player.status).not.toHaveClass(/said/);
});

test("a drag, a pinch and two fingers make no move", async ({ player, page }) => {
  await player.open("#/classic?vs=friend");
  const { x, y } = await centre(player.cell(5));
  await player.gesture(...[0, 15, 30, 45].map((step) => [{ x, y: y - step }]));
  await player.gesture(...[0, 40, 80, 120].map((step) => [{ x: x + step, y }]));
  await player.gesture([await centre(player.cell(7)), await centre(player.cell(3))]);
  await player.play(1);
  await player.gesture(...[5, 15, 30, 45].map((step) => [{ x: x - step, y }, { x: x + step, y }]));
  await page.keyboard.press("2");
  await player.expectMoves("1-2");
});

test("a square shows the mark while it is pressed, before any move is made", async ({ player, page }) => {
  await player.open("#/classic?vs=friend");
  await player.cell(5).hover();
  await page.mouse.down();
  await expect(player.cell(5).locator(".preview")).toHaveCSS("opacity", "0.6");
  await expect(player.marks).toHaveCount(0);
});

test("a tap after the deadline leaves no mark", async ({ player, page }) => {
  await player.freezeTime();
  await player.open(TIMED);
  await page.evaluate(() => {
    const late = performance.now() + 10_001;
    performance.now = () => late;
  });
  await player.play(9);
  await expect(player.dialog).toContainText("Time's up");
  await expect(player.cell(9)).not.toHaveAttribute("data-mark");
  await player.expectMoves("1-4-2-5-t");
});

test("a double tap on Restart only asks, and one on Keep playing only closes", async ({ player }) => {
  await player.open("#/classic?moves=5-1");
  await player.doubleTap(player.button("Restart"));
  await expect(player.dialog).toContainText("Restart this game?");
  await player.doubleTap(player.button("Keep playing"));
  await expect(player.dialog).toHaveCount(0);
  await player.expectMoves("5-1");
  await expect(player.status).toHaveText("Player 1, pick a square");
});

for (const [address, button, moves] of [["#/classic", "Resume", "5-1"], ["#/classic/review?moves=5-1", "Try again from here", "5-1"]]) {
  test(`a double tap on ${button} presses nothing on the next screen`, async ({ player }) => {
    await openOwnRound(player, "#/classic?moves=5-1");
    await player.open(address);
    await player.doubleTap(player.button(button));
    await expect(player.status).toHaveText(/pick a square$/i);
    await expect(player.dialog).toHaveCount(0);
    await player.expectMoves(moves);
  });
}

test("a double tap on a column, or a held digit, moves one side; quick taps elsewhere all count", async ({ player, page }) => {
  await player.open("#/four-in-a-row?vs=friend");
  await player.doubleTap(page.locator('[data-move="4"]'));
  await player.hold("3", 5);
  for (const cell of [1, 2, 1]) await player.tapsAt(await centre(player.cell(cell)), [0]);
  await player.expectMoves("4-3-1-2-1");
});

test("holding Enter wins the game and no more", async ({ player }) => {
  await player.open("#/classic?moves=1-4-2-5");
  await player.arrowTo(3);
  await player.hold("Enter", 25, 80);
  await expect(player.dialog).toContainText("X wins");
  await player.expectMoves("1-4-2-5-3");
});

test("a dialog that opens by itself ignores taps and keys for 700 ms", async ({ player, page }) => {
  await page.setViewportSize({ width: 667, height: 375 });
  await player.freezeTime();
  await player.open(TIMED);
  await page.clock.runFor(10_000);
  await player.dialog.waitFor();
  await page.clock.runFor(690);
  for (const place of [await centre(player.button("Restart Game")), { x: 5, y: 5 }]) await player.tapsAt(place, [0]);
  for (const key of ["Enter", "Space", "Escape"]) await page.keyboard.press(key);
  await expect(player.dialog).toContainText("Time's up");
  await page.clock.runFor(10);
  await page.keyboard.press("Enter");
  await expect(player.dialog).toHaveCount(0);
  await player.expectMoves("1-4-2-5-t");
});

test("a review's arrows can be drummed on", async ({ player }) => {
  await player.open("#/classic/review?moves=5-1-3-7-4-6-2-8-9");
  await player.doubleTap(player.button("Previous move"));
  await expect(player.marks).toHaveCount(7);
});
