import { expect, GAMES, test } from "./support.js";

for (const { id, name, moves, state } of GAMES) {
  test(`${name} is finished with arrows and Enter`, async ({ player, page }) => {
    await player.open(`#/${id}?clock=off`);
    for (const move of moves) {
      await player.arrowTo(move);
      await expect(page.locator(":focus")).toHaveCSS("outline-style", "solid");
      await page.keyboard.press("Enter");
    }
    await player.expectState(state);
    await expect(player.button("Restart Game")).toBeFocused();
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
  await expect(page).toHaveURL(/#\/classic\?vs=medium$/);
});

test("digits play cells and columns, and are shown once a key is used", async ({ player, page }) => {
  const shown = () => page.locator('[data-move="4"]').evaluate((slot) => getComputedStyle(slot, "::after").content);
  await player.open("#/four-in-a-row?vs=friend");
  expect(await shown()).toBe("none");
  await page.keyboard.type("4478");
  await player.expectMoves("4-4-7");
  expect(await shown()).toBe('"4"');
});

test("the board is one stop for Tab, which returns to the cell that it left", async ({ player, page }) => {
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
