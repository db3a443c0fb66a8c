import { spy } from "./player.js";
import { expect, GAMES, test } from "./support.js";

for (const { id, name, moves, state } of GAMES) {
  test(`${name} is played to its end by touch`, { tag: "@check" }, async ({ player }) => {
    await player.open();
    await player.follow(name);
    await player.pick("Friend here");
    await player.press("Start");
    await player.play(...moves);
    await player.expectState(state);
    await player.press("Next round");
    await expect(player.marks).toHaveCount(0);
    await expect(player.card(1)).toHaveAttribute("data-plays", "o");
    await expect(player.card(1)).toHaveAttribute("data-wins", state === "x-won" ? "1" : "0");
  });

  test(`${name} is played from the menu to its end, restarted and left`, { tag: "@desktop-only" }, async ({ player, page }) => {
    await player.open();
    await player.follow(name);
    await player.press("How to play");
    await expect(player.dialog.locator(".miniature").first()).toBeVisible();
    await player.press("Close");
    await player.pick("Friend here");
    await player.press("Start");
    await expect(player.board).toHaveAttribute("data-game", id);
    await player.play(...moves);
    await player.expectState(state);
    await expect(player.dialog).toContainText(state === "draw" ? "draw" : "Congratulations");
    await player.press("Restart Game");
    await expect(player.marks).toHaveCount(0);
    await player.play(...moves);
    await expect(player.dialog).toContainText({ draw: "Drawn 2", "x-won": "Player 1 2", "o-won": "Player 2 2" }[state]);
    await player.press("Exit Game", "Back to the menu");
    await player.follow(name);
    await expect(page.getByRole("radio", { name: "Friend here" })).toBeChecked();
  });
}

test("a newcomer is at a board in two taps, and the computer answers", { tag: "@check" }, async ({ player }) => {
  await player.open();
  await player.follow("Classic");
  await player.press("Start");
  await player.play(5);
  await expect(player.marks).toHaveCount(2);
});

test("a full column or a taken cell shakes, sounds and says why", async ({ player, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.addInitScript(spy);
  for (const [address, reason, state] of [
    ["#/classic?moves=1", "Square 1 is taken", "o-to-move"],
    ["#/four-in-a-row?moves=111111", "Column 1 is full", "x-to-move"],
  ]) {
    await player.open(address);
    const { tones } = await player.heard();
    await player.play(1);
    await expect(page.locator("#announcer")).toContainText(reason);
    await expect(page.locator('[data-move="1"]')).toHaveCSS("animation-name", /shake/);
    expect((await player.heard()).tones).toBeGreaterThan(tones);
    await player.expectState(state);
  }
});

test("a double tap on the last cell presses nothing, and the result leaves the board in view", { tag: "@desktop-too" }, async ({ player, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await player.open("#/classic?moves=1-2-4-3-6-5-8-9");
  await page.locator('[data-move="7"]').dblclick({ delay: 60 });
  await expect(player.dialog).toContainText("X wins");
  await expect(async () => {
    const [board, sheet] = [await player.board.boundingBox(), await player.dialog.boundingBox()];
    expect(board.y + board.height <= sheet.y || board.x + board.width <= sheet.x).toBe(true);
  }).toPass();
});

test("undo and redo walk the game, and 5 x 5 keeps a live count", async ({ player, page }) => {
  await player.open("#/five-by-five?moves=1-6-2-8-3-10");
  await player.play(4);
  await expect(page.locator(".player.x .count")).toHaveText("2 threes");
  await player.press("Undo");
  await expect(page.locator(".strikes path")).toHaveCount(1);
  await player.press("Menu", "Redo");
  await expect(page.locator(".strikes path")).toHaveCount(2);
  await player.press("Menu", "Moves");
  await expect(player.dialog.getByRole("listitem").last()).toHaveText("7. X 4");
});

test("a pointer previews the mark, and touch leaves no preview", { tag: "@desktop-too" }, async ({ player, page, hasTouch }) => {
  await player.open("#/four-in-a-row?vs=friend");
  await player.play(4);
  await expect(page.locator('[data-move="4"] .preview')).toHaveCSS("opacity", hasTouch ? "0" : "0.25");
});

test("Back leaves a game in one step, and Forward returns to it", async ({ player, page }) => {
  await player.open();
  await player.follow("Classic");
  await player.pick("Friend here");
  await player.press("Start");
  await player.play(5, 1, 9);
  await page.goBack();
  await expect(page.getByRole("link", { name: "Resume Classic" })).toBeVisible();
  await page.goForward();
  await expect(player.marks).toHaveCount(3);
  await player.press("Back");
  await expect(page.getByRole("heading")).toHaveText("Noughts");
});

test("the header's Back never overshoots the menu", async ({ player, page }) => {
  await player.open();
  await player.open("#/classic?vs=friend");
  await player.open("#/classic?vs=FRIEND");
  await player.expectAddress("#/classic?vs=friend");
  await page.goBack();
  await player.button("Back").evaluate((back) => [back.click(), back.click()]);
  await expect(page.getByRole("heading")).toHaveText("Noughts");
});
