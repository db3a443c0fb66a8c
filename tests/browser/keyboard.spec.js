import { openOwnRound } from "./progress.js";
import { expect, GAMES, test } from "./support.js";

for (const { id, name, moves, state } of GAMES) {
  test(`${name} is finished with arrows and Enter`, { tag: "@desktop-only" }, async ({ player, page }) => {
    await player.open(`#/${id}?clock=off`);
    for (const move of moves) {
      await player.arrowTo(move);
      await expect(page.locator(":focus")).toHaveCSS("outline-style", "solid");
      await page.keyboard.press("Enter");
    }
    await player.expectState(state);
    await player.dialogReady();
    await expect(player.button("Next round")).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(player.marks).toHaveCount(0);
  });
}

test("arrows and Enter get from the menu to a board", async ({ player, page }) => {
  await player.open();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.getByRole("radio", { name: "Easy" }).focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await player.expectAddress("#/classic?vs=medium");
});

test("digits play cells and columns, and are shown once a key is used", async ({ player, page }) => {
  const shown = () => page.locator('[data-move="4"]').evaluate((slot) => getComputedStyle(slot, "::after").content);
  await player.open("#/four-in-a-row?vs=friend");
  expect(await shown()).toBe("none");
  await page.keyboard.type("4478");
  await player.expectMoves("4-4-7");
  expect(await shown()).toBe('"4"');
});

test("the board is one stop for Tab, which returns to the cell that it left", { tag: "@desktop-too" }, async ({ player, page }) => {
  await player.open("#/classic?moves=1");
  await player.arrowTo(5);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Shift+Tab");
  await expect(player.button("Menu")).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(page.locator('[data-move="5"]')).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(page.locator("[data-move]:focus")).toHaveCount(0);
});

test("a dialog holds the keyboard, closes on Escape and returns the focus", async ({ player, page }) => {
  await player.open("#/classic?moves=5");
  await player.button("Restart").press("Enter");
  await page.keyboard.press("1");
  await page.keyboard.press("ArrowRight");
  await expect(player.button("Restart Game")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(player.button("Restart")).toBeFocused();
  await player.expectMoves("5");
  await player.button("Menu").press("Enter");
  await player.button("How to play").press("Enter");
  await player.button("Close").press("Enter");
  await expect(player.button("Menu")).toBeFocused();
});

test("arrows follow the menu's rows and columns", { tag: "@desktop-too" }, async ({ player, page }) => {
  await player.open();
  await page.getByRole("link", { name: "Classic" }).focus();
  await page.keyboard.press("ArrowRight");
  // On some days the daily puzzle's link names the game too.
  await expect(page.getByRole("link", { name: /^Advanced/ })).toBeFocused();
});

test("arrows lead off the board and back, and scroll a long How to play", { tag: "@desktop-too" }, async ({ player, page, hasTouch }) => {
  await player.open("#/five-by-five?vs=friend");
  await player.arrowTo(25);
  await page.keyboard.press(hasTouch ? "ArrowDown" : "ArrowRight");
  await expect(page.locator(".controls :focus")).toHaveCount(1);
  await page.keyboard.press(hasTouch ? "ArrowUp" : "ArrowLeft");
  await expect(page.locator("[data-move]:focus")).toHaveCount(1);
  await page.setViewportSize({ width: 568, height: 240 });
  await player.press("Menu", "How to play");
  await page.keyboard.press("ArrowDown");
  await expect.poll(() => player.dialog.evaluate((dialog) => dialog.scrollTop)).toBeGreaterThan(0);
});

test("the number row picks cells on AZERTY, and digits in a name are only text", async ({ player, page }) => {
  await player.open("#/classic?vs=friend");
  await page.evaluate(() => document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "(", code: "Digit5", bubbles: true })));
  await player.expectMoves("5");
  await player.press("Menu", "Names");
  await page.getByRole("textbox", { name: "Player 1" }).pressSequentially("R2 D2");
  await player.press("Done");
  await expect(player.card(1)).toContainText("R2 D2");
  await player.expectMoves("5");
});

test("Enter on a choice starts a new round, and discards no game", async ({ player, page }) => {
  await openOwnRound(player, "#/classic?moves=5");
  await player.open("#/classic");
  await page.getByRole("radio", { name: "Friend here" }).press("Enter");
  await player.expectAddress("#/classic?vs=friend");
  await player.open("#/classic");
  await player.press("Resume");
  await player.expectMoves("5");
});

/** Presses Tab until a control has the focus, and then Enter. */
async function tabTo(page, control) {
  await control.waitFor();
  for (let presses = 0; presses < 60 && !(await control.evaluate((element) => element.matches(":focus"))); presses++) await page.keyboard.press("Tab");
  await expect(control).toBeFocused();
  await page.keyboard.press("Enter");
}

test("a lesson, a stream, a review and the analysis board need only the keyboard", { tag: "@desktop-only" }, async ({ player, page }) => {
  const link = (name) => page.getByRole("link", { name });
  const answer = async (move) => {
    await expect(player.board).toHaveClass(/inviting/);
    await page.keyboard.press(move);
    await expect(player.status).toHaveAttribute("data-answer", "best");
  };
  await player.open();
  await tabTo(page, link("Learn"));
  await tabTo(page, page.locator('[data-lesson="classic/1"]'));
  await answer("3");
  await tabTo(page, player.button("Next"));
  await expect(player.board).toHaveAttribute("data-moves", "2-7-5-9");

  await player.open("#/puzzles");
  await tabTo(page, link(/^Classic/));
  await expect(player.board).toHaveClass(/inviting/);
  for (const name of ["Hint", "Tell me"]) await tabTo(page, player.button(name));
  await answer(await player.hintedMove());

  await player.open("#/classic/review?vs=perfect&you=o&moves=1-5-9-3-7-4-8");
  await answer("2");
  await tabTo(page, link("Analysis board"));
  await expect(player.board).toHaveAttribute("data-moves", "1-5-9");
  await page.keyboard.press("ArrowLeft");
  await expect(player.board).toHaveAttribute("data-moves", "1-5");
  await tabTo(page, player.button("Play from here"));
  await tabTo(page, player.button("Easy"));
  await expect(page).toHaveURL(/retry/);
});
