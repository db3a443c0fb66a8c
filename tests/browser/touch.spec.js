// A finger's mark is painted a frame before its move is made. Only a tap may do that, and it must never be lost.

import { expect, test, TIMED } from "./support.js";
import { spy } from "./player.js";

async function centre(player, cell) {
  const { x, y, width, height } = await player.cell(cell).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Puts fingers down at the first set of points, moves them through the rest, and lifts them. */
async function gesture(page, first, ...rest) {
  const devtools = await page.context().newCDPSession(page);
  const send = (type, points) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
  await send("touchStart", first);
  for (const points of rest) await send("touchMove", points);
  await send("touchEnd", []);
}

/** An init script under which no frame is ever reported. */
function withoutFrames() {
  IntersectionObserver.prototype.observe = () => {};
}

test("a tap makes one move, with one vibration", async ({ player, page }) => {
  await page.addInitScript(spy);
  await player.open("#/four-in-a-row?vs=friend");
  await player.play(4);
  await player.press("Hint");
  await expect(page.locator(".suggested")).toBeVisible();
  expect(await player.moves()).toBe("4");
  expect((await page.evaluate(() => window.heard)).vibrations).toBe(1);
});

test("a drag and a pinch make no move", async ({ player, page }) => {
  await player.open("#/classic?vs=friend");
  const { x, y } = await centre(player, 5);
  await gesture(page, ...[0, 15, 30, 45].map((step) => [{ x, y: y - step }]));
  await gesture(page, ...[0, 40, 80, 120].map((step) => [{ x: x + step, y }]));
  await player.play(1);
  await gesture(page, ...[5, 15, 30, 45].map((step) => [{ x: x - step, y }, { x: x + step, y }]));
  await page.keyboard.press("2");
  await player.expectMoves("1-2");
});

test("a tap is kept when the page closes before the next frame", async ({ player, page }) => {
  await page.addInitScript(withoutFrames);
  await player.open("#/classic?moves=1");
  await gesture(page, [await centre(player, 5)]);
  await expect(player.cell(5)).toHaveAttribute("data-mark", "o");
  await player.expectState("o-to-move");
  await player.reload();
  await player.expectMoves("1-5");
});

test("a mark painted after the deadline is taken away again", async ({ player, page }) => {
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
