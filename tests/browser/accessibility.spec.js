import axe from "axe-core";

import { SCREENS, settled } from "./screens.js";
import { expect, test, TIMED } from "./support.js";

for (const [name, reach] of Object.entries(SCREENS)) {
  test(`${name}: axe finds nothing, light or dark, and controls are 44 px`, async ({ player, page }) => {
    await reach(player);
    await page.evaluate(axe.source);
    // A theme changes nothing but colours.
    const passes = { light: { rules: { "target-size": { enabled: true } } }, dark: { runOnly: ["color-contrast", "link-in-text-block"] } };
    for (const [colorScheme, options] of Object.entries(passes)) {
      await page.emulateMedia({ colorScheme });
      await settled(page);
      const { violations } = await page.evaluate((options) => window.axe.run(options), options);
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    }
    const small = await page.locator("a, button, input").evaluateAll((controls) => {
      // Nine squares of 44 px are wider than a phone, so Ultimate's are held to WCAG's minimum.
      const least = (control) => (control.matches(".nested [data-move]") ? 24 : 43.5);
      const isSmall = ({ width, height }, least) => width > 0 && Math.min(width, height) < least;
      return controls.filter((control) => isSmall(control.getBoundingClientRect(), least(control))).map((control) => control.outerHTML);
    });
    expect(small).toEqual([]);
  });
}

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
    "O plays cell 9. Clock started: 10 seconds.",
    "3 seconds left.",
    "X plays cell 6. Clock started: 10 seconds.",
    "O plays cell 7.",
    "X plays cell 4. X’s mark in cell 1 vanishes. X wins. Congratulations!",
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
