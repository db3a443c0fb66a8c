import { readFileSync } from "node:fs";

import { openOwnRound, stored } from "./progress.js";
import { expect, GAMES, test } from "./support.js";

test("a hint gives a move, a reason and the cells that it speaks of", async ({ player, page }) => {
  await player.open("#/classic?moves=1-5-2");
  expect(await player.hint()).toBe("3");
  await expect(player.status.locator("p")).toHaveText("The top right corner blocks this line of X’s.");
  await expect(page.locator(".highlighted")).toHaveCount(3);
  await player.play(3);
  await expect(page.locator(".highlighted")).toHaveCount(0);
});

for (const { id, name, moves, isUnsolved } of GAMES) {
  test(`${name} has hints, every move's result and a whole review`, async ({ player, page }) => {
    await player.open(`#/${id}?clock=off&moves=${moves.slice(0, -2).join("-")}`);
    await player.hint();
    await player.press("Menu");
    await player.toggle("every move");
    await player.play(moves.at(-2));
    await expect(page.locator(".value")).toHaveCount(await page.locator(".preview").count());
    await player.play(moves.at(-1));
    await player.touch(player.dialog.getByRole("button", { name: "Review" }));
    // A verdict needs proof, so an unsolved game's review is whole once its graph has every position.
    const judged = isUnsolved ? ".bars i:not(.unknown, :first-child)" : "[data-ply][data-verdict]";
    await expect(page.locator(judged)).toHaveCount(moves.length, { timeout: 60_000 });
  });
}

test("every move's result is a symbol and words, and stays on for that round", async ({ player, page }) => {
  await openOwnRound(player, "#/classic?moves=1-4-2-5");
  await player.press("Menu");
  await player.toggle("every move");
  await player.reload();
  await expect(page.locator(".value")).toHaveText(["▲1", "=", "▼1", "▼1", "▼1"]);
  await expect(page.locator('[data-move="3"]')).toHaveAccessibleName(/empty, wins in 1$/);
  await player.play(3);
  await player.press("Next round", "Menu");
  await expect(page.getByRole("switch", { name: "every move" })).not.toBeChecked();
});

test("a review opens on the turning point, and a retry leaves the result alone", { tag: "@desktop-too" }, async ({ player, page }) => {
  await openOwnRound(player, "#/classic?moves=1-5-9-3-7-4");
  await player.play(8);
  await player.touch(player.dialog.getByRole("button", { name: "Review" }));
  const saved = await stored(player);
  await expect(player.status).toContainText("O could have held the draw.");
  await expect(player.board).toHaveAttribute("data-at", "4");
  await player.press("Show me");
  await expect(player.status).toContainText(/That draws\. The \w+ edge threatens first, so X must block with/);
  await player.press("All moves");
  await expect(player.status).toContainText(/^Move 4 let X force a win\..* two threats .* For O, the \w+ edge would have drawn\./);
  await expect(page.locator("[data-verdict]")).toHaveCount(7);
  await expect(page.locator('[data-verdict="mistake"]')).toHaveAttribute("data-ply", "4");
  await expect(player.cell(7)).toHaveClass(/foreseen/);
  await page.keyboard.press("ArrowLeft");
  await expect(player.marks).toHaveCount(3);
  await player.touch(page.locator('[data-ply="4"]'));
  await player.press("Try again from here");
  await player.expectMoves("1-5-9");
  await player.play(3);
  await expect(player.marks).toHaveCount(5);
  await player.play(4);
  await expect(player.dialog).toContainText("computer wins");
  expect(await stored(player)).toEqual(saved);
});

test("today's puzzle is failed, retried and solved, for a streak", async ({ player, page }) => {
  await page.clock.setFixedTime(new Date("2027-01-04T23:30:00"));
  await page.addInitScript(() => (navigator.share = async (data) => void (window.shared = data.text)));
  const stock = readFileSync(new URL("../../assets/books/puzzles.txt", import.meta.url), "utf8").split("\n");
  const week = (Date.UTC(2027, 0, 4) - Date.UTC(1970, 0, 5)) / (7 * 86_400_000);
  const tutor = await player.newTab(`#/pyramid/retry?moves=${stock[week % 54].split(" ")[0]}`);
  const answer = await tutor.hint();
  await tutor.page.close();

  await player.open();
  await player.follow("Pyramid · win in 2");
  await expect(player.status).toHaveText("X to play and win in 2");
  const marks = await player.marks.count();
  await player.touch(page.locator(`[data-move]:has(.preview):not([data-move="${answer}"])`).first());
  await expect(player.status).toContainText("Not that one");
  await expect(player.marks).toHaveCount(marks + 2);
  await player.press("Try again");
  await player.play(answer);
  await expect(player.status).toHaveText("Right. Now win in 1");
  for (const move of await player.openMoves()) {
    await player.play(move);
    await expect(player.status).toHaveText(/Solved|Not that one/);
    if (await player.button("Try again").isHidden()) break;
    await player.press("Try again");
  }
  await expect(player.dialog).toContainText("Streak: 1 day");
  await player.touch(player.dialog.getByRole("button", { name: "Share result" }));
  expect(await page.evaluate(() => window.shared)).toMatch(/^Noughts puzzle 2027-01-04: Pyramid, win in 2\. ✅ Solved on try [2-9]\. Streak: 1 day\.$/);
  await player.touch(player.dialog.getByRole("button", { name: "Another puzzle" }));
  await expect(page.getByRole("heading")).toHaveText("Practice puzzle");
  await expect(player.status).toContainText("X to play");
});
