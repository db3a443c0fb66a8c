// One visit to each screen, for axe, forced colours, reduced motion, large text and fit.

import { DESKTOP, PHONE } from "./chromium.js";
import { expectAccessible, expectToHeedPreferences, expectToTakeLargeText, overflow, settled } from "./inspection.js";
import { BOARDS, SCREENS } from "./screens.js";
import { expect, test } from "./support.js";

const SIZES = [[320, 568], [390, 664], [390, 844], [568, 320], [640, 280], [667, 375], [756, 308], [802, 293], [844, 390], [768, 1024], [1180, 820], [1280, 800]];
const RESULTS = ["win", "loss", "first star", "result by link", "puzzle solved"];

const boxes = (page, ...selectors) =>
  page.evaluate((selectors) => selectors.map((selector) => document.querySelector(selector).getBoundingClientRect().toJSON()), selectors);

/** The board and its controls are whole and apart, with no scrolling. */
async function expectToFit({ page, board }) {
  for (const [width, height] of SIZES) {
    const size = `${width} x ${height}`;
    await page.setViewportSize({ width, height });
    expect(await overflow(page), size).toEqual({ across: 0, down: 0 });
    await Promise.all([board, page.locator(".controls")].map((part) => expect(part, size).toBeInViewport({ ratio: 0.99 })));
    const [squares, controls] = await boxes(page, "[data-game]", ".controls");
    expect(width > height ? squares.right <= controls.left : squares.bottom <= controls.top, size).toBe(true);
  }
}

/** The result needs no scrolling, and the board is in view beside it and stays put when it closes. */
async function expectResultBesideBoard(player) {
  const [{ page }, boards] = [player, []];
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    await settled(page);
    const [board, sheet] = await boxes(page, "[data-game]", "dialog[open]");
    expect(board.bottom <= sheet.top || board.right <= sheet.left, `${width} x ${height}`).toBe(true);
    expect(await player.dialog.evaluate((dialog) => dialog.scrollHeight - dialog.clientHeight), `${width} x ${height}`).toBe(0);
    boards.push(board);
  }
  await player.press("Close");
  for (const [index, [width, height]] of SIZES.entries()) {
    await page.setViewportSize({ width, height });
    expect(await boxes(page, "[data-game]")).toEqual([boards[index]]);
  }
}

for (const [name, reach] of Object.entries(SCREENS)) {
  test(`${name} is accessible, takes 200% text and fits`, async ({ player, page }) => {
    await reach(player);
    await expectToHeedPreferences(page, "phone");
    await expectAccessible(page, "phone");
    await page.setViewportSize(DESKTOP.viewport);
    await expectAccessible(page, "desktop");
    await page.setViewportSize(PHONE.viewport);
    await expectToTakeLargeText(page, "phone");
    if (name in BOARDS) await expectToFit(player);
    if (RESULTS.includes(name)) await expectResultBesideBoard(player);
  });
}
