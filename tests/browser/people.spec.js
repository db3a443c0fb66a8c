// Names, rounds, stars, My games and tips.

import { openOwnRound } from "./progress.js";
import { expect, test } from "./support.js";

const NAME = "<b>李</b> & مريم=%20";

test("names are plain text of 20 characters, remembered from game to game", async ({ player, page }) => {
  await player.open("#/classic");
  await player.pick("Friend here");
  await page.getByRole("textbox", { name: "Player 1" }).fill(NAME);
  await page.getByRole("textbox", { name: "Player 2" }).fill("🐼".repeat(30));
  await player.press("Start");
  await player.open("#/pyramid?vs=friend");
  await player.reload();
  await expect(player.card(1)).toContainText(NAME);
  await expect(player.card(2).locator(".who b")).toHaveText("🐼".repeat(20));
});

test("a first star is celebrated, offers the next level and shows on the menu", async ({ player, page }) => {
  await openOwnRound(player, "#/classic?vs=easy&moves=1-4-2-5");
  await player.play(3);
  await expect(player.dialog).toContainText("New star: you beat Easy!");
  await expect(player.dialog.getByRole("button").first()).toHaveText("Next round");
  await expect(page.locator(".player .face")).toHaveAttribute("data-mood", "sad");
  await player.press("Play Medium");
  await expect(player.card(2)).toContainText("Medium");
  await player.press("Back");
  await expect(page.getByRole("link", { name: "Classic" })).toHaveAccessibleName(/1 of 4 stars/);
});

test("a win is celebrated with transforms and opacity alone, a loss is not, and reduced motion gets it still", async ({ player, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await player.open("#/classic?moves=1-4-2-5");
  await player.play(3);
  const animated = await page.evaluate(async () => {
    const on = (selector) => document.getAnimations().filter(({ effect }) => effect.target.matches(selector));
    const ofTheLine = on(".lit");
    // The confetti waits for the winning mark to be drawn.
    while (on(".confetti i").length === 0) await new Promise(requestAnimationFrame);
    return [...new Set([...ofTheLine, ...on(".confetti i")].flatMap(({ effect }) => effect.getKeyframes().flatMap(Object.keys)))].sort();
  });
  expect(animated).toEqual(["composite", "computedOffset", "easing", "offset", "opacity", "transform"]);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(page.locator(".confetti i").nth(5)).toBeInViewport();
  await openOwnRound(player, "#/pyramid?vs=hard&you=o&moves=6-1-7-3");
  await player.dialog.waitFor();
  await expect(player.dialog).toContainText("Review shows");
  await expect(page.locator(".confetti")).toHaveCount(0);
});

test("5 x 5 shows each point as it is made, the moves left, and a tip the first time", async ({ player, page }) => {
  await player.open("#/five-by-five?moves=1-6-2-8");
  await player.play(3);
  await expect(player.cell(3).locator(".gain")).toHaveText("+1");
  await expect(page.locator(".gauge small")).toHaveText(["Threes can overlap", "19 moves left"]);
  await expect(player.status).toContainText("scores a point");
  await player.play(20, 4);
  await expect(player.status).not.toContainText("scores a point");
  const heights = await page.locator(".strikes path").evaluateAll((lines) => lines.map((line) => line.getBBox().y));
  expect(new Set(heights).size).toBe(2);
});

test("Advanced shows each mark's age, in play and in its puzzles, and its lessons are true", async ({ player, page }) => {
  await player.open("#/advanced?moves=1-4-2-5-9-7-6");
  for (const [cell, age] of [[2, "1"], [9, "2"], [6, "3"]]) await expect(player.cell(cell).locator(".age")).toHaveAttribute("data-age", age);
  await player.press("Menu", "How to play");
  await expect(player.dialog.locator("li").nth(1).locator(".lit")).not.toHaveCount(0);
  await expect(player.dialog.locator("li").nth(1).locator(".faint")).toHaveCount(0);
  await player.open("#/puzzle/1");
  await expect(player.status).toContainText("X to play");
  await expect(page.locator("[data-age]")).toHaveCount(await player.marks.count());
});

test("a review's foreseen reply does not look like a mark about to vanish", async ({ player, page }) => {
  await player.open("#/advanced/review?at=4&moves=1-4-2-9-3");
  await expect(page.locator(".foreseen")).toHaveCSS("outline-style", "dotted");
  await expect(page.locator(".foreseen .preview")).toHaveCSS("transform", "none");
});

test("a finished game is in My games, to review, share and delete", async ({ player, page }) => {
  await page.addInitScript(() => (navigator.share = async (data) => void (window.shared = data.url)));
  await page.clock.setFixedTime(new Date("2027-01-04T12:00:00"));
  await openOwnRound(player, "#/classic?vs=easy&moves=1-4-2-5");
  await player.play(3);
  await player.press("Exit Game", "Back to the menu");
  await player.follow("Progress");
  await player.follow("My games");
  const past = page.locator('[data-past-game="classic"]');
  await expect(past).toHaveText(/You won.*Classic · against Easy.*Jan 4, 2027/);
  await player.touch(past);
  await expect(page.locator("[data-ply]")).toHaveCount(5);
  await player.press("Back", "Share");
  expect(await page.evaluate(() => window.shared)).toMatch(/#\/classic\?check=\w{6}&vs=easy&round=0wnr0vnd&moves=1-4-2-5-3$/);
  await player.press("Delete");
  await player.touch(player.dialog.getByRole("button", { name: "Delete" }));
  await expect(page.getByRole("main")).toContainText("No games yet");
});

test("a drag that selects a name and ends outside the dialog leaves it open", async ({ player, page }) => {
  await player.open("#/classic?vs=friend");
  await player.press("Menu", "Names");
  await player.dialog.getByRole("textbox").first().hover();
  await page.mouse.down();
  await page.mouse.move(5, 5);
  await page.mouse.up();
  await expect(player.dialog).toBeVisible();
  await page.mouse.click(100, 5);
  await expect(player.dialog).toHaveCount(0);
});
