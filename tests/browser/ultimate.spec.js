// What only Ultimate has: small boards, aiming, and moves of two digits.

import { openOwnRound } from "./progress.js";
import { expect, test } from "./support.js";

/** X has won board 5, and O is sent to board 7. */
const SENT = "59-95-58-85-57";

const boards = (page, selector) => page.locator(selector).evaluateAll((groups) => groups.map((group) => group.dataset.group).join(""));

/** The boards that are drawn as where the opponent would be sent. */
const destinations = (page) =>
  page.locator("[data-group]").evaluateAll((groups) =>
    groups.filter((group) => getComputedStyle(group).outlineStyle === "dashed").map((group) => group.dataset.group).join(""));

async function middle(page, move) {
  const box = await page.locator(`[data-move="${move}"]`).boundingBox();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Fingers whose every step is stamped this long after the last, however busy the machine is. */
async function fingers(page) {
  const devtools = await page.context().newCDPSession(page);
  let timestamp = Date.now() / 1000;
  const step = (type) => (millis, ...points) => {
    timestamp += millis / 1000;
    return devtools.send("Input.dispatchTouchEvent", { type, timestamp, touchPoints: points.map((point, id) => ({ ...point, id })) });
  };
  return { down: step("touchStart"), slide: step("touchMove"), lift: step("touchEnd") };
}

test.use({ viewport: { width: 320, height: 568 }, realTime: true });

test("a finger shows its move, may slide, and makes it on release", async ({ player, page }) => {
  await player.open(`#/ultimate?moves=${SENT}`);
  const { down, slide, lift } = await fingers(page);
  await down(0, await middle(page, 75));
  await expect.poll(() => destinations(page)).toBe("12346789");
  await slide(300, await middle(page, 76));
  await expect.poll(() => destinations(page)).toBe("6");
  await expect(page.locator('[data-move="76"] .preview')).toHaveCSS("opacity", "0.7");
  await expect(page.locator('[data-move="75"] .preview')).toHaveCSS("opacity", "0");
  expect(await player.moves()).toBe(SENT);
  await lift(900);
  await player.expectMoves(`${SENT}-76`);
  expect([await destinations(page), await boards(page, ".group.open"), await boards(page, ".group.x")]).toEqual(["", "6", "5"]);
});

test("sliding off the board, a flick and two fingers make no move", async ({ player, page }) => {
  await player.open("#/ultimate?vs=friend");
  const { down, slide, lift } = await fingers(page);
  const [top, bottom] = [await middle(page, 22), await middle(page, 88)];
  const drag = async (from, to, millis) => {
    await down(500, from);
    await slide(millis, to);
    await lift(10);
  };
  await drag(top, { x: top.x, y: top.y - 40 }, 600);
  await drag(bottom, top, 100);
  await down(500, top);
  await down(50, top, bottom);
  await lift(50);
  await player.play(55);
  await player.expectMoves("55");
});

test("a double tap is one move, and a quick tap on the next square is another", async ({ player, page }) => {
  await player.open("#/ultimate?vs=friend");
  const { down, lift } = await fingers(page);
  const { x, y } = await middle(page, 55);
  // The second strays just over the square's edge, and the third is within 24 px of the first.
  for (const [right, below] of [[10, 0], [16, 0], [0, 20]]) {
    await down(60, { x: x + right, y: y + below });
    await lift(40);
  }
  await player.expectMoves("55-58");
  await expect(page.locator(".shake")).toHaveCount(0);
});

test("digits pick a board and then a square, and where one board is open a digit and Enter will do", async ({ player, page }) => {
  await player.open("#/ultimate?vs=friend");
  await page.keyboard.press("5");
  expect([await boards(page, ".group[data-picked]"), await player.moves()]).toEqual(["5", ""]);
  await page.keyboard.press("Escape");
  await page.keyboard.type("199234");
  await player.expectMoves("19-92");
  await expect(player.status).toHaveText("This move must be in board 2");
  await page.keyboard.press("7");
  await expect(page.locator(":focus")).toHaveAccessibleName("Board 2, square 7: empty, sends to board 7");
  expect(await destinations(page)).toBe("7");
  await page.keyboard.press("Enter");
  await page.keyboard.type("71");
  await player.expectMoves("19-92-27-71");
  await expect(page.locator("#announcer")).toContainText("O plays board 7, square 1. X must play in board 1.");
  await page.locator('[data-move="14"]').hover();
  expect(await destinations(page)).toBe("4");
});

test("the top level is Expert everywhere, and beating it earns its star", async ({ player, page }) => {
  await player.open("#/ultimate");
  await player.pick("Expert");
  await expect(page.getByText("Beat Expert for its star")).toBeVisible();
  await openOwnRound(player, "#/ultimate?vs=perfect&moves=71-15-51-17-77-75-53-33-31-13-39-95-52-27-74-43");
  await expect(player.card(2)).toContainText("Expert");
  await player.play(35);
  await expect(player.dialog).toContainText("you beat Expert");
  expect(await boards(page, ".group.lit")).toBe("357");
  await player.open("#/statistics");
  await expect(page.getByRole("row").last()).toHaveText("Expert10001");
  await player.open("#/games");
  await expect(page.locator('[data-past-game="ultimate"]')).toContainText("Expert");
});

test("a stray digit does not spoil the pair that follows it", async ({ player, page }) => {
  await player.open("#/ultimate?vs=friend&moves=55-59");
  await page.keyboard.type("393");
  await player.expectMoves("55-59-93");
});
