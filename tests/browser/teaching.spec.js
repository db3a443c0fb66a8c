// Hints in steps, a review's key moments, and the puzzles' helps and kinds.

import { expect, test } from "./support.js";

test("a hint is a nudge, then the move, then a line that is put back", async ({ player, page }) => {
  await player.open("#/classic?vs=medium&moves=1-2-5-9");
  await player.press("Hint");
  await expect(player.status).toContainText("Can you see it?");
  await expect(player.status).toHaveAttribute("data-reason", "two-threats");
  await expect(page.locator(".suggested, .highlighted")).toHaveCount(0);
  await player.press("Tell me");
  await expect(player.status).toContainText("makes two threats at once, and Medium can stop only one");
  await player.press("Show me");
  await expect(player.marks).toHaveCount(7);
  await player.expectMoves("1-2-5-9");
  await expect(player.marks).toHaveCount(4);
  await expect(page.locator(".suggested")).toHaveCount(1);
  await expect(player.dialog).toHaveCount(0);
});

test("a review flags a blunder in a game that was lost already, and asks for the better move", async ({ player, page }) => {
  await player.open("#/four-in-a-row/review?vs=easy&you=o&moves=4-1-4-1-4-1-4");
  await expect(player.status).toContainText("You could have lasted longer. You played column 1 here.");
  await expect(page.locator('[data-ply="6"]')).toHaveAttribute("data-flag", "missed-block");
  await expect(page.locator('[data-ply="6"]')).not.toHaveAttribute("data-verdict", "mistake");
  await expect(page.locator(".graph")).toContainText("O was lost from the start");
  await expect(page.locator(".suggested")).toHaveCount(0);
  await player.play(7);
  await expect(player.status).toContainText("Not column 7");
  await player.play(4);
  await expect(player.status).toContainText("Yes!");
  await expect(page.locator(".bars")).toBeHidden();
  await player.press("All moves");
  await player.touch(page.locator(".bars i").nth(1));
  await expect(player.marks).toHaveCount(1);
  await player.press("Turning point", "Try again from here");
  await player.expectAddress("#/four-in-a-row/retry?vs=easy&you=o&moves=4-1-4-1-4");
});

test("a review grades each answer, punishes a wrong one on the board, and links to the lesson", async ({ player, page }) => {
  await page.clock.install();
  await player.open("#/classic/review?vs=medium&moves=1-2-3-4-7-5-6-8");
  await expect(player.status).toContainText("You could have won.");
  await expect(player.board).toHaveAttribute("data-at", "5");
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 60_000));
  await player.play(7);
  await expect(player.status).toHaveAttribute("data-answer", "wrong");
  await page.clock.runFor(1_000);
  await expect(player.cell(5)).toHaveAttribute("data-mark", "o");
  await page.clock.runFor(3_000);
  await expect(player.marks).toHaveCount(4);
  await player.play(6);
  await expect(player.status).toHaveAttribute("data-answer", "better");
  await player.play(5);
  await expect(player.status).toHaveAttribute("data-answer", "best");
  await expect(page.locator(".highlighted")).toHaveCount(5);
  await expect(player.status.getByRole("link")).toHaveAttribute("href", "#/learn/classic/3");
  await expect(page.getByRole("link", { name: "Analysis board" })).toHaveAttribute("href", /^#\/classic\/analyse\?moves=1-2-3-4-7-5-6-8&at=4$/);
});

for (const viewport of [{ width: 320, height: 568 }, { width: 375, height: 667 }, { width: 390, height: 844 }]) {
  test(`a review's arrows stay under the finger at ${viewport.width} px`, async ({ player, page }) => {
    await page.setViewportSize(viewport);
    await player.open("#/classic/review?at=0&vs=medium&moves=1-2-3-4-7-5-6-8");
    await player.button("All moves").waitFor();
    // Its box shrinks while it is pressed, but its middle does not move.
    const middle = () => player.button("Next move").boundingBox().then(({ y, height }) => y + height / 2);
    const first = await middle();
    for (let ply = 1; ply <= 8; ply++) {
      await player.button("Next move").tap();
      await expect(player.board).toHaveAttribute("data-at", String(ply));
      expect(await middle()).toBeCloseTo(first, 0);
    }
  });
}

test("a review keeps its place through a lesson and a reload", async ({ player, page }) => {
  await player.open("#/misere/review?vs=perfect&moves=1-8-2-4-3");
  await expect(player.board).toHaveAttribute("data-at", "1");
  await player.press("Move 5: Own line");
  await player.touch(player.status.getByRole("link"));
  await expect(player.board).toHaveAttribute("data-moves");
  await page.goBack();
  await expect(player.board).toHaveAttribute("data-at", "5");
  await player.reload();
  await expect(player.status).toContainText("You played the top right corner here.");
});

test("a won round's review opens on its best move, and sums up", async ({ player, page }) => {
  await player.open("#/classic/review?vs=easy&moves=1-2-5-9-7-3-4");
  await expect(player.status).toContainText("Move 5: a fork!");
  await expect(player.board).toHaveAttribute("data-at", "5");
  await expect(page.locator('[data-ply="5"]')).toHaveAttribute("data-praise", "fork");
  await expect(page.locator('[data-ply="7"]')).not.toHaveAttribute("data-praise");
  await expect(page.locator(".graph")).toContainText("Done well: The fork.");
});

test("a puzzle shows its solution, and can then be solved with a hint", async ({ player }) => {
  await player.open("#/puzzle/0");
  await expect(player.status).toHaveText("X to play and win in 2");
  const marks = await player.marks.count();
  await player.press("Solution");
  await player.expectState("x-won");
  await expect(player.marks).toHaveCount(marks);
  await player.play(await player.hintedMove());
  await expect(player.status).toHaveText("Right. Now win in 1");
  await player.play(await player.hint());
  await expect(player.dialog).toContainText("You found it");
});

test("practice has a choice of difficulty and 5 x 5, and the calendar shows a solved day", async ({ player, page }) => {
  await page.clock.setFixedTime(new Date("2027-01-04T12:00:00"));
  await player.open("#/puzzle");
  for (const status of ["X to play and win in 2", "Right. Now win in 1"]) {
    await expect(player.status).toHaveText(status);
    await player.play(await player.hint());
  }
  await player.press("Close", "More puzzles");
  await expect(player.dialog).toContainText("January 2027");
  await expect(player.dialog.locator(".solved")).toHaveText(["4"]);
  await player.press("Previous month");
  await expect(player.dialog.getByRole("img")).toHaveAccessibleName("No days solved");
  await player.press("Hard");
  await expect(player.status).toHaveText(/win in [56]$/);
  await player.press("More puzzles", "5 x 5");
  await expect(player.status).toHaveText("X to play. Find the only move that wins");
  await player.play(await player.hint());
  await expect(player.dialog).toContainText("You found it");
});

test("a mistake from My games comes back until it is solved", async ({ player, page }) => {
  await player.open("#/classic?vs=friend");
  await player.play(1, 5, 9, 3, 7, 4, 8);
  await player.open("#/puzzle");
  await player.press("More puzzles", "Your mistakes", "Show me");
  await expect(player.status).toContainText("Here it is");
  await player.reload();
  await player.play(2);
  await expect(player.status).toContainText("Yes!");
  await player.reload();
  await expect(page.getByRole("heading", { name: "No mistakes to solve" })).toBeVisible();
});

test("in a review's quiz the arrows go between squares, and elsewhere through the game", async ({ player, page }) => {
  await player.open("#/four-in-a-row/review?vs=easy&you=o&moves=4-1-4-1-4-1-4");
  await expect(player.status).toContainText("Can you find a better move?");
  await page.locator('[data-move="3"]').focus();
  await page.keyboard.press("ArrowRight");
  await expect(page.locator('[data-move="4"]')).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(player.status).toContainText("That lasts longer");
  await page.keyboard.press("ArrowLeft");
  await expect(player.board).toHaveAttribute("data-at", "4");
});
