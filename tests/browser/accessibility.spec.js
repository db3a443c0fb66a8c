import { expect, GAMES, test, TIMED } from "./support.js";

test("moves, vanishing marks, the clock and the result are each announced once", async ({ player, page }) => {
  await player.freezeTime();
  await player.open("#/advanced?moves=1-3-5");
  await page.evaluate(() => {
    window.spoken = [];
    const note = (changes) => changes.forEach(({ addedNodes }) => addedNodes.forEach((line) => window.spoken.push(line.textContent)));
    new MutationObserver(note).observe(document.querySelector("#announcer"), { childList: true });
  });
  await player.play(9);
  await page.clock.runFor(9_000);
  await player.play(6, 7, 4);
  await page.clock.runFor(2_000);
  expect(await page.evaluate(() => window.spoken)).toEqual([
    "O plays square 9. Clock started: 10 seconds.",
    "3 seconds left.",
    "X plays square 6. Clock started: 10 seconds.",
    "O plays square 7.",
    "X plays square 4. X’s mark in square 1 vanishes. X wins. Congratulations!",
  ]);
});

test("forced colours keep the marks, the cells and the turn in sight", async ({ player, page }) => {
  await page.emulateMedia({ forcedColors: "active", reducedMotion: "reduce" });
  await player.open(TIMED);
  await expect(player.cell(1).locator(".mark")).toHaveCSS("stroke", "rgb(0, 0, 0)");
  await expect(player.cell(9)).toHaveCSS("border-top-style", "solid");
  await expect(page.locator(".player.current")).toHaveCSS("border-top-width", "4px");
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
});

test("forced colours keep a winning line's marks apart from their ground", async ({ player, page }) => {
  await page.emulateMedia({ forcedColors: "active" });
  for (const { id, moves } of GAMES.filter(({ id }) => ["classic", "ultimate"].includes(id))) {
    await player.open(`#/${id}?moves=${moves.join("-")}`);
    const colours = await page.locator(`[data-game=${id}] .lit`).first().evaluate((lit) => ({
      mark: getComputedStyle(lit.querySelector(".mark")).stroke,
      ground: getComputedStyle(lit, lit.matches(".group") ? "::before" : null).backgroundColor,
    }));
    expect(colours, id).toEqual({ mark: "rgb(0, 0, 0)", ground: "rgb(255, 255, 255)" });
  }
});
