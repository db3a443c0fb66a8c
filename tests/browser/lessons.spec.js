// Learn, as a pupil meets it. The positions themselves are proved in crates/workshop.

import { expect, message, test } from "./support.js";

const lesson = (page, id) => page.locator(`[data-lesson="${id}"]`);

/** Waits until the pupil may move in this position. */
async function awaited(player, moves) {
  await expect(player.page.locator(".board.inviting")).toHaveAttribute("data-moves", moves);
}

test("a lesson is two taps from the menu, and can be finished from the board alone @desktop", async ({ player, page }) => {
  await player.open();
  await player.follow("Learn");
  await expect(page.locator(".path")).toHaveCount(7);
  await player.touch(lesson(page, "classic/1"));
  await awaited(player, "1-4-2-5");
  await expect(page.locator(".cell.highlighted")).toHaveCount(2);
  const place = await player.board.boundingBox();

  for (const [moves, answer] of [["1-4-2-5", 3], ["2-7-5-9", 8], ["5-9-3-8", 7], ["3-9-7-5-1-4", 2]]) {
    await awaited(player, moves);
    await player.play(answer);
    await expect(player.status).toHaveAttribute("data-answer", "best");
    expect(await player.board.boundingBox()).toEqual(place);
    await player.pause(1000);
    await player.play(5);
  }
  await expect(page).toHaveURL(/#\/learn\/classic\/2$/);
  await expect(page.locator("h1")).toHaveText("Blocking");

  await player.press("Back");
  await expect(lesson(page, "classic/1")).toHaveAttribute("data-done");
  await expect(lesson(page, "classic/2")).toHaveAttribute("aria-current", "step");
  await expect(page.locator("[data-done]")).toHaveCount(1);
  await player.follow("Progress");
  await expect(page.getByRole("link", { name: "1 lesson done" })).toBeVisible();
});

test("a wrong move is punished on the board and taken back", async ({ player, page }) => {
  await player.open("#/learn/classic/7");
  await awaited(player, "1-5-9");
  await player.freezeTime(new Date(Date.now() + 3_600_000));
  await player.play(3);
  await expect(player.status).toHaveAttribute("data-answer", "wrong");
  for (const moves of ["1-5-9-3-7", "1-5-9-3-7-8", "1-5-9-3-7-8-4"]) {
    await player.pause(800);
    await expect(player.board).toHaveAttribute("data-moves", moves);
  }
  await expect(player.board).toHaveAttribute("data-state", "x-won");
  await player.pause(2000);
  await awaited(player, "1-5-9");
  await expect(page.locator(".cell.suggested")).toHaveCount(1);
  await player.play(6);
  await expect(player.status).toHaveAttribute("data-answer", "best");
});

test("a path ends at the level to beat, and a lesson that does not exist leads to its path", async ({ player, page }) => {
  await player.open("#/learn/misere/4");
  await expect(page.getByRole("alert")).toHaveText("Misère has no lesson “4”. Its lessons are 1 to 3.");
  await expect(page.locator(".strip [aria-current]")).toHaveText("Misère");
  await expect(page.locator("[data-lesson]")).toHaveCount(3);
  await player.follow("Beat Easy");
  await expect(player.board).toHaveAttribute("data-game", "misere");
  await expect(player.card(2)).toContainText("Easy");
});

test("a lesson that fails to load can be asked for again", async ({ player, page, site }) => {
  site.missing = /lessons-/;
  await player.open("#/learn/classic/1");
  await expect(page.getByRole("alert")).toHaveText(message("en", "learn.failed"));
  site.missing = undefined;
  await player.press("Try again");
  await awaited(player, "1-4-2-5");
});

test.describe("in German", () => {
  test.use({ serviceWorkers: "allow", locale: "de" });

  test("lessons that were never opened work offline, and no other language's are fetched", async ({ player, page, site }) => {
    await player.open();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    expect(new Set(site.requests.flatMap((name) => /lessons-(.*)\.txt/.exec(name)?.slice(1) ?? []))).toEqual(new Set(["de"]));
    site.close();
    await player.reload();
    await player.open("#/learn/ultimate/1");
    await expect(player.status).toContainText("Dein Feld schickt");
    await player.play(53);
    await expect(player.status).toHaveText("Ja! Genau so.");
  });
});
