import { overflow, settled } from "./inspection.js";
import { openOwnRound } from "./progress.js";
import { SCREENS } from "./screens.js";
import { expect, test } from "./support.js";

test.use({ reducedMotion: "no-preference" });

test("a right-to-left page leaves the board, its numbers and its lines as they are", async ({ player, page }) => {
  await player.open("#/five-by-five?moves=1-6-2-7-3");
  await settled(page);
  const boxes = () => Promise.all([player.cell(1), page.locator(".strikes path")].map((part) => part.boundingBox()));
  const before = await boxes();
  await page.evaluate(() => (document.dir = "rtl"));
  expect(await boxes()).toEqual(before);
});

test("nothing moves as the turn, the clock and the status change", async ({ player, page }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await player.open("#/advanced?vs=friend");
  const boxes = () => Promise.all([".board", ".near", ".far", ".controls"].map((part) => page.locator(part).boundingBox()));
  const before = await boxes();
  for (const move of [1, 2, 3, 4, 8, 6, 7]) {
    await player.play(move);
    await player.hint();
    expect(await boxes()).toEqual(before);
  }
  await player.play(7);
  await expect(player.status).toContainText("taken");
  expect(await boxes()).toEqual(before);
  await player.press("Hint");
  await expect(player.status).toContainText("completes the marked line, and wins");
  expect(await boxes()).toEqual(before);
});

test("upright, the opponent is above the board, and the words, the player and the buttons follow it", async ({ player, page }) => {
  await player.open("#/classic?vs=easy");
  for (const [width, height] of [[320, 568], [390, 844], [820, 1180]]) {
    await page.setViewportSize({ width, height });
    const parts = [player.card(2), player.board, player.status, player.card(1), page.locator(".controls")];
    const boxes = await Promise.all(parts.map((part) => part.boundingBox()));
    const edges = boxes.flatMap((box) => [box.y, box.y + box.height]);
    expect(edges, `${width} x ${height}`).toEqual(edges.toSorted((a, b) => a - b));
    expect(boxes[1].width).toBeGreaterThan(width * 0.75);
  }
});

test("a win has its cup and headline above the board, which stays put, and every button has an icon", async ({ player, page }) => {
  await openOwnRound(player, "#/classic?vs=friend&moves=1-4-2-5");
  const board = await player.board.boundingBox();
  await player.play(3);
  await player.dialogReady();
  await settled(page);
  expect(await player.board.boundingBox()).toEqual(board);
  for (const part of [".trophy", "h2"]) {
    const { y, height } = await player.dialog.locator(part).boundingBox();
    expect(y + height, part).toBeLessThanOrEqual(board.y);
  }
  await expect(player.dialog.locator("button:has(.icon)")).toHaveText(["Next round", "Restart Game", "Review", "Exit Game", ""]);
});

test("Back and Exit in a position that is being tried return to where it came from", async ({ player, page }) => {
  await player.open("#/classic/analyse?moves=5-1");
  for (const buttons of [["Back"], ["Exit", "Exit Game"]]) {
    await player.press("Play from here", "Hard");
    await page.locator(".playing").waitFor();
    await player.press(...buttons);
    await expect(page.locator(".analysis")).toBeVisible();
  }
});

test("on a phone on its side, X's moves stay in the list's left column", async ({ player, page }) => {
  await page.setViewportSize({ width: 844, height: 390 });
  await player.open("#/classic?moves=5-1-3-7-4");
  const shown = page.locator(".moves li:visible");
  await expect(shown).toHaveText(["3. X 3", "4. O 7", "5. X 4"]);
  await player.play(6);
  await expect(shown).toHaveText(["3. X 3", "4. O 7", "5. X 4", "6. O 6"]);
});

test("the smallest screens show all of the choices, and a phone on its side all of the menu", async ({ player, page }) => {
  for (const [address, width, height] of [["#/advanced", 320, 568], ["#/advanced", 844, 390], ["#/", 844, 390]]) {
    await page.setViewportSize({ width, height });
    await player.open(address);
    await expect.poll(() => overflow(page), `${address} at ${width} x ${height}`).toEqual({ across: 0, down: 0 });
  }
});

test("with eight players the bar is in view at every size, and a phone shows all of the menu", async ({ player, page }) => {
  for (const name of ["Bo", "Maximiliana Josefina", "Cy", "Di", "Ed", "Flo", "Gus"]) await player.addPlayer(name);
  await player.open("#/");
  await expect(page.locator(".profiles button")).toHaveCount(8);
  for (const [width, height] of [[320, 454], [568, 320], [844, 390], [768, 1024], [1280, 800], [390, 720]]) {
    await page.setViewportSize({ width, height });
    await expect(page.getByRole("navigation"), `${width} x ${height}`).toBeInViewport({ ratio: 0.99 });
    expect((await overflow(page)).across).toBe(0);
  }
  expect((await overflow(page)).down).toBe(0);
});

test("the app starts with no layout shift, double-tap zoom is off and pinch zoom stays", async ({ player, page }) => {
  await SCREENS.menu(player);
  await page.route("**/page_bg.wasm", (route) => setTimeout(() => route.continue(), 500));
  await page.reload();
  const boxes = () => page.locator(".card, h1, nav").evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().toJSON()));
  await expect(page.locator("html")).toHaveAttribute("data-phase", "menu");
  const before = await boxes();
  await player.started();
  expect(await boxes()).toEqual(before);
  await expect(page.locator(".card").first()).toHaveCSS("touch-action", "manipulation");
  await expect(page.locator("[name=viewport]")).toHaveAttribute("content", "width=device-width, initial-scale=1, viewport-fit=cover");
});

test("a notch and a home bar cover nothing", async ({ player, page, context }) => {
  await player.open("#/classic?vs=friend");
  await (await context.newCDPSession(page)).send("Emulation.setSafeAreaInsetsOverride", { insets: { top: 47, bottom: 34 } });
  const [bar, controls] = [await page.locator(".bar").boundingBox(), await page.locator(".controls").boundingBox()];
  expect([bar.y, 844 - controls.y - controls.height]).toEqual([47, 34]);
});
