// Small screens, long words and large text, and controls that must stay within reach.

import { misfits } from "./misfits.js";
import { openOwnRound, openWith, someProgress } from "./progress.js";
import { expect, message, test, TIMED } from "./support.js";

const SIZES = [[320, 454], [375, 553], [540, 300], [568, 320], [667, 375], [390, 720]];
const ULTIMATE_WON = "#/ultimate?vs=expert&moves=71-15-51-17-77-75-53-33-31-13-39-95-52-27-74-43-35";
const REVIEW = "#/classic/review?vs=medium&moves=1-2-3-4-7-5-6-8";

test.use({ reducedMotion: "reduce" });

async function middle(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** As the browser's own setting does, which media queries follow too. */
async function setFontSize(page, standard) {
  await (await page.context().newCDPSession(page)).send("Page.setFontSizes", { fontSizes: { standard } });
}

async function expectToFit(page, sizes = SIZES, mayScroll = false) {
  for (const [width, height] of sizes) {
    await page.setViewportSize({ width, height });
    expect.soft(await page.evaluate(misfits, { mayScroll }), `${new URL(page.url()).hash} at ${width} x ${height}`).toEqual([]);
  }
}

for (const language of ["de", "es", "ja", "ar"]) {
  test.describe(language, () => {
    test.use({ locale: language });

    test("games, results, reviews and lists fit small screens, with every word whole", async ({ player, page }) => {
      await openWith(player, someProgress(), "#/games");
      const screens = [
        ["#/games", "[data-past-game]"],
        ["#/five-by-five?vs=perfect&moves=13-8-7-9", ".count"],
        [ULTIMATE_WON, ".result"],
        ["#/puzzle/five-by-five/285", ".gain"],
        [REVIEW, ".moments button"],
      ];
      for (const [address, part] of screens) {
        await player.open(address);
        await page.locator(part).first().waitFor();
        await expectToFit(page);
      }
      await setFontSize(page, 32);
      await expectToFit(page, [[360, 640]], true);
    });
  });
}

test.describe("an offer", () => {
  test.use({ locale: "de" });

  test("has room for both of its answers", async ({ player, page }) => {
    await player.open("#/advanced?clock=100&moves=1-4-2-5");
    // The markup that a live room gives the status, which saves starting a server.
    const words = ["live.offers-restart", "live.decline", "live.accept"].map((key) => message("de", key));
    await player.status.evaluate((status, [offer, decline, accept]) => {
      status.outerHTML = `<div class="status said tip"><p>${offer}</p><button><span>${decline}</span></button><button class="primary"><span>${accept}</span></button></div>`;
    }, words);
    await expectToFit(page);
  });
});

test("the congratulation is whole, with a long name and with large text", async ({ player, page }) => {
  await player.open("#/classic");
  await player.pick("Friend here");
  await page.getByRole("textbox").first().fill("Maximiliana Wolfgang");
  await player.press("Start");
  await player.play(1, 4, 2, 5, 3);
  await expect(player.dialog.getByRole("heading")).toContainText(/Maximiliana Wolfgang.*Congratulations/);
  await expectToFit(page);
  await setFontSize(page, 24);
  await expectToFit(page, [[390, 720]]);
});

test("Ultimate uses the width that a short screen has", async ({ player, page }) => {
  await page.setViewportSize({ width: 375, height: 553 });
  await player.open("#/ultimate?vs=friend");
  expect((await page.locator('[data-move="55"]').boundingBox()).width).toBeGreaterThan(36);
});

test("a finger aims on a page that overflows", async ({ player, page }) => {
  await page.setViewportSize({ width: 320, height: 500 });
  await player.open("#/ultimate?vs=friend");
  await page.addStyleTag({ content: "body { padding-bottom: 300px }" });
  const path = await Promise.all([58, 55, 52].map((move) => middle(page.locator(`[data-move="${move}"]`))));
  await player.gesture(...path.map((point) => [point]));
  await player.expectMoves("52");
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test("a drag on a board that is zoomed in pans it, and makes no move", async ({ player, page, context }) => {
  await player.open("#/ultimate?vs=friend");
  await (await context.newCDPSession(page)).send("Emulation.setPageScaleFactor", { pageScaleFactor: 2 });
  await expect(page.locator(".board")).toHaveCSS("touch-action", "manipulation");
  const { x, y } = await middle(page.locator('[data-move="18"]'));
  await player.gesture(...[0, 20, 40, 60].map((step) => [{ x, y: y - step }]));
  await expect.poll(() => page.evaluate(() => visualViewport.offsetTop)).toBeGreaterThan(0);
  await expect(player.marks).toHaveCount(0);
});

/** Whether the arrow that says "more below" is painted: the picture changes if it is taken away. */
async function showsMoreBelow(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  const clip = { x: x + width / 2 - 20, y: y + height - 20, width: 40, height: 18 };
  const before = await page.screenshot({ clip });
  const without = await page.addStyleTag({ content: `${selector}::after { visibility: hidden }` });
  const after = await page.screenshot({ clip });
  await without.evaluate((style) => style.remove());
  return !before.equals(after);
}

test("a sheet that scrolls says so, and keeps Close in view", async ({ player, page }) => {
  await page.setViewportSize({ width: 568, height: 320 });
  await player.open("#/ultimate");
  await player.press("How to play");
  expect(await showsMoreBelow(page, "dialog")).toBe(true);
  await player.dialog.evaluate((dialog) => dialog.scrollTo(0, dialog.scrollHeight));
  expect(await showsMoreBelow(page, "dialog")).toBe(false);
  await expect(player.button("Close")).toBeInViewport({ ratio: 1 });
});

test("options unfold into view, and say when there are more below", async ({ player, page }) => {
  await page.setViewportSize({ width: 375, height: 553 });
  await player.open("#/advanced");
  await player.pickOptions();
  await expect(page.locator(".options fieldset").last()).toBeInViewport({ ratio: 0.99 });
  await page.setViewportSize({ width: 568, height: 320 });
  expect(await showsMoreBelow(page, ".choices > .stack")).toBe(true);
  for (const name of ["Back", "Start"]) await expect(player.button(name)).toBeInViewport({ ratio: 1 });
});

test("score lines pass behind the marks and the points", async ({ player, page }) => {
  await player.open("#/five-by-five?vs=friend&moves=13-8-7-9-12-6-14");
  await page.addStyleTag({ content: ".board * { pointer-events: auto !important }" });
  const onTop = (point) => page.evaluate(({ x, y }) => document.elementFromPoint(x, y).closest(".mark, .gain, .strikes").classList[0], point);
  const [left, centre] = [await middle(player.cell(12)), await middle(player.cell(13))];
  expect(await onTop({ x: (left.x + centre.x) / 2, y: centre.y })).toBe("strikes");
  expect(await onTop(centre)).toBe("mark");
  expect(await onTop(await middle(page.locator(".gain")))).toBe("gain");
});

test("a hinted square's number is clear of its outline", async ({ player, page }) => {
  await page.setViewportSize({ width: 320, height: 454 });
  await player.open("#/five-by-five?vs=friend&moves=13-8-12");
  await player.hint();
  const gaps = await page.locator(".suggested").evaluate((cell) => {
    const [outline, number] = ["::before", "::after"].map((part) => getComputedStyle(cell, part));
    return [number.top, number.left].map((inset) => parseFloat(inset) - parseFloat(outline.borderTopWidth));
  });
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(2);
});

test("keys undo and redo, and leave the focus on the board", async ({ player, page }) => {
  await player.open("#/classic?vs=friend&moves=1-2-3-4");
  await player.arrowTo(9);
  const steps = [["Control+z", "1-2-3"], ["Meta+z", "1-2"], ["Control+z", "1"], ["Control+y", "1-2"], ["Control+Shift+Z", "1-2-3"], ["Meta+Shift+Z", "1-2-3-4"]];
  for (const [keys, moves] of steps) {
    await page.keyboard.press(keys);
    await player.expectMoves(moves);
  }
  await expect(page.locator('[data-move="9"]')).toBeFocused();
  await player.press("Menu");
  await page.keyboard.press("Control+z");
  await expect(player.marks).toHaveCount(4);
});

test("the focus outlives the control that had it", async ({ player, page }) => {
  const pressByKey = (name) => player.button(name).press("Enter");
  await openOwnRound(player, "#/classic?moves=1-4-2-5");
  await page.keyboard.press("3");
  await player.dialogReady();
  await page.keyboard.press("Escape");
  await pressByKey("Next round");
  await expect(page.locator("[data-move]:focus")).toHaveCount(1);

  await player.open("#/games");
  await player.button("Delete").first().press("Enter");
  await player.dialog.getByRole("button", { name: "Delete" }).press("Enter");
  await expect(player.dialog).toHaveCount(0);
  await expect(page.locator("main :focus")).toHaveCount(1);

  await player.open("#/settings");
  for (const name of ["Add a player", "Cancel"]) {
    await pressByKey(name);
    await expect(page.locator("section :focus")).toHaveCount(1);
  }
});

test("Time's up waits for its answer, and asks before a restart", async ({ player, page }) => {
  await page.setViewportSize({ width: 568, height: 320 });
  await player.open(TIMED);
  await player.timer.waitFor();
  const cell = await middle(player.cell(4));
  await player.pause(10_000);
  await player.dialogReady();
  await expectToFit(page, [[568, 320]]);
  for (let tap = 0; tap < 2; tap++) {
    await page.touchscreen.tap(cell.x, cell.y);
    await player.pause(500);
    await expect(player.dialog).toContainText("Time's up");
  }
  await player.press("Restart Game");
  await expect(player.dialog).toContainText("Restart this game?");
  await player.press("Keep playing");
  await expect(player.dialog).toContainText("Time's up");
  await player.press("Continue");
  await player.expectMoves("1-4-2-5-t");
});

test.describe("four taps in a second", () => {
  test.use({ realTime: true });
  const FOUR_TAPS = [0, 250, 500, 750];

  test("on Undo take back four moves", async ({ player }) => {
    await player.open("#/classic?vs=friend&moves=1-2-3-4-6");
    await player.tapsAt(await middle(player.button("Undo")), FOUR_TAPS);
    await player.expectMoves("1");
  });

  test("on the calendar's arrow go back four months", async ({ player, page }) => {
    const today = new Date();
    const month = new Date(today.getFullYear(), today.getMonth() - 4).toLocaleDateString("en", { month: "long", year: "numeric" });
    await player.open("#/puzzle");
    await player.press("More puzzles");
    await player.tapsAt(await middle(page.locator(".calendar button").first()), FOUR_TAPS);
    await expect(page.locator(".calendar h3")).toHaveText(month);
  });
});
