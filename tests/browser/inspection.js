// The checks that every screen must pass. They are soft, so that one visit reports all that is wrong with a screen.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { expect } from "@playwright/test";

const AXE = readFileSync(fileURLToPath(import.meta.resolve("axe-core/axe.min.js")), "utf8");

/** Ends every animation, other than the clock's. */
export function settled(page) {
  return page.evaluate(() => {
    const ending = document.getAnimations().filter((animation) => !animation.effect.target.matches(".fill"));
    ending.forEach((animation) => animation.finish());
  });
}

/** How far the page can scroll. */
export function overflow(page) {
  return page.evaluate(() => {
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = document.documentElement;
    return { across: scrollWidth - clientWidth, down: scrollHeight - clientHeight };
  });
}

/** axe finds nothing, light or dark, and controls are big enough to press. */
export async function expectAccessible(page, where) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE);
  // A theme changes nothing but colours.
  const passes = { dark: { runOnly: ["color-contrast", "link-in-text-block"] }, light: { rules: { "target-size": { enabled: true } } } };
  for (const [colorScheme, options] of Object.entries(passes)) {
    await page.emulateMedia({ colorScheme });
    await settled(page);
    const found = await page.evaluate(async (options) => {
      const { violations } = await window.axe.run({ ...options, resultTypes: ["violations"] });
      return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    }, options);
    expect.soft(found, `${where}, ${colorScheme}`).toEqual([]);
  }
  const small = await page.evaluate(() => {
    // Nine squares of 44 px are wider than a phone, so Ultimate's are held to WCAG's minimum.
    const least = (control) => (control.matches(".nested [data-move]") ? 24 : 43.5);
    const isSmall = ({ width, height }, least) => width > 0 && Math.min(width, height) < least;
    const controls = [...document.querySelectorAll("a, button, input")];
    return controls.filter((control) => isSmall(control.getBoundingClientRect(), least(control))).map((control) => control.outerHTML);
  });
  expect.soft(small, `${where}: small controls`).toEqual([]);
}

/** With reduced motion nothing moves. In forced colours no word is the colour of the plate that the browser puts behind it. */
export async function expectToHeedPreferences(page, where) {
  await page.emulateMedia({ reducedMotion: "reduce", forcedColors: "active" });
  const found = await page.evaluate(() => {
    const plate = getComputedStyle(document.documentElement).backgroundColor;
    const hasWords = (element) => [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    const isLost = ({ color, forcedColorAdjust }) => forcedColorAdjust === "auto" && color === plate;
    const lost = [...document.body.querySelectorAll("*")].filter((element) => hasWords(element) && isLost(getComputedStyle(element)));
    return { lost: lost.map((element) => element.textContent), moving: document.getAnimations().map((animation) => animation.animationName) };
  });
  expect.soft(found, where).toEqual({ lost: [], moving: [] });
  await page.emulateMedia({ forcedColors: "none" });
}

/** With text at 200%, nothing is pushed off the side, clipped or covered. */
export async function expectToTakeLargeText(page, where) {
  const large = await page.addStyleTag({ content: "html { font-size: 200% }" });
  await settled(page);
  expect.soft((await overflow(page)).across, `${where} with 200% text`).toBe(0);
  const spoilt = await page.evaluate(() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const clipped = all("button:not(.slot, .round), .player, .task, .about, dialog, .choice").filter((box) => box.scrollWidth > box.clientWidth + 1);
    const covered = all("li:has(a.pill)").filter((card) => card.querySelector("a.pill").getBoundingClientRect().top < card.querySelector("b").getBoundingClientRect().bottom);
    return [...clipped, ...covered].map((box) => box.textContent);
  });
  expect.soft(spoilt, `${where} with 200% text`).toEqual([]);
  await large.evaluate((style) => style.remove());
}
