// The puzzles' home, the streams, Your mistakes and the analysis board, with the real worker.

import { expect, test } from "./support.js";

/** Plays the move that the coach names, until the puzzle is solved. */
async function solveWithHints(player) {
  const answer = player.page.locator("[data-answer]");
  do {
    await player.play(await player.hint());
    await expect(answer).toHaveAttribute("data-answer", "best");
  } while (!(await answer.textContent()).includes("Solved"));
}

test("a stream counts help as a miss, names the idea, goes on to other puzzles, and shows a rating after five", async ({ player, page }) => {
  await player.open("#/puzzles");
  await player.touch(page.getByRole("link", { name: /^Classic/ }));
  await expect(player.board).toHaveAttribute("data-moves", /\d/);
  const [first, rating] = [await player.board.getAttribute("data-moves"), page.locator(".rating")];
  await expect(rating).toHaveAccessibleName("Puzzles to try before you get a rating: 5");
  await solveWithHints(player);
  await expect(page.locator("[data-idea]")).toContainText("The idea:");
  await expect(rating).toHaveAccessibleName(/: 4$/);

  await player.press("Play again");
  await expect(player.board).toHaveAttribute("data-moves", first);
  await player.press("Next");
  await expect(page.locator(`[data-moves]:not([data-moves="${first}"])`)).toBeVisible();
  for (let tried = 2; tried <= 5; tried++) {
    await expect(player.board).toHaveClass(/inviting/);
    await player.press("Hint");
    await expect(player.button("Next")).not.toHaveAttribute("aria-disabled");
    await player.press("Next");
  }
  await expect(rating).toHaveAttribute("data-rating", "100");

  // The analysis board finds the move, without it counting as help.
  await expect(player.board).toHaveClass(/inviting/);
  const study = await player.newTab(`#/classic/analyse?moves=${await player.board.getAttribute("data-moves")}`);
  await expect(study.status).toHaveAttribute("data-search", "finished");
  await player.play(await study.hintedMove());
  await expect(rating).toContainText("▲");
  const raised = await rating.getAttribute("data-rating");
  await player.press("Back");
  await expect(page.getByRole("link", { name: /^Classic/ })).toContainText(`1 solved ${raised}`);
});

test("a stock that cannot be fetched is a failure to retry, and not a stream that has run out", async ({ player, page }) => {
  await page.route("**/streams.txt", (route) => route.fulfill({ status: 503, body: "Busy" }), { times: 1 });
  await player.open("#/puzzles/ultimate");
  await player.press("Try again");
  await expect(player.board).toHaveAttribute("data-moves", /\d/);
});

test("a mistake that two games share is counted and asked once", async ({ player, page }) => {
  for (const moves of [[1, 6, 2, 4, 3], [1, 2, 3, 8, 4, 6, 5, 9, 7]]) {
    await player.open("#/misere?vs=friend");
    await player.play(...moves);
    await player.dialog.waitFor();
  }
  await player.open("#/puzzle/mistakes");
  const asked = [];
  for (const done = page.getByRole("heading", { name: "That is all for now" }); ; await player.press("Next")) {
    await page.locator("[data-at]").or(done).waitFor();
    if (await done.isVisible()) break;
    asked.push(await player.board.getAttribute("data-at"));
  }
  expect(asked.filter((ply) => ply === "1")).toHaveLength(1);
  await player.open("#/puzzles");
  await expect(page.locator("[data-mistakes]")).toHaveAttribute("data-mistakes", `${asked.length}`);
});

test("the analysis board takes pasted moves, proves every column, leaves the line, and plays on", async ({ player, page }) => {
  await player.open("#/four-in-a-row");
  await player.touch(page.getByRole("link", { name: "Analysis board" }));
  const box = page.getByRole("textbox", { name: "Moves so far" });
  await box.fill("1. 4 4 2. 4 4 3. 3 5 4. 3 3 5. 5 2 6. 4 5 7. 5 3");
  await expect(player.status).toHaveAttribute("data-search", "finished");
  await expect(page.locator(".value")).toHaveText(Array(7).fill(/^([▲▼]\d+|=)$/));
  await expect(player.status).toContainText("Best line:");

  await player.press("Previous move");
  await player.play(7);
  await expect(box).toHaveValue("44443533524557");
  await player.press("Back to the game", "Next move");
  await expect(box).toHaveValue("44443533524553");
  await player.press("Play from here", "Hard");
  await expect(page).toHaveURL(/four-in-a-row\/retry\?vs=hard&moves=4-4-4-4-3-5-3-3-5-2-4-5-5-3/);
});

test("the analysis board's box follows a tap on the board, straight after typing", async ({ player, page }) => {
  await player.open("#/classic/analyse");
  const box = page.getByRole("textbox", { name: "Moves so far" });
  await box.fill("15");
  await expect(player.marks).toHaveCount(2);
  await player.play(9);
  await expect(box).toHaveValue("1-5-9");
});

test("Ultimate's analysis gives percentages while it searches, and its moves can be copied", async ({ player, page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "clipboard", { value: { writeText: async (text) => (window.copied = text) } }));
  await player.open("#/ultimate/analyse?moves=5552");
  await expect(page.locator(".value")).toHaveText(Array(9).fill(/^\d+%$/));
  await player.press("Copy");
  await expect(player.status).toContainText("The moves are copied.");
  expect(await page.evaluate(() => window.copied)).toBe("55-52");
});
