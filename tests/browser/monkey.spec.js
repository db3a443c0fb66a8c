// Does things at random. MONKEY_ACTIONS and MONKEY_SEED choose a longer or a different run.

import assert from "node:assert/strict";

import { expect, GAMES, test } from "./support.js";

const ACTIONS = Number(process.env.MONKEY_ACTIONS ?? 400);
const KEYS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "Escape", "Tab"];

/** What is on screen: where one could tap, and the game as the board, the address and the save each tell it. */
function look() {
  const scope = document.querySelector("dialog[open]") ?? document;
  const centres = (selector) => [...scope.querySelectorAll(selector)].filter((control) => control.checkVisibility({ visibilityProperty: true }))
    .map((control) => control.getBoundingClientRect()).map((box) => [box.x + box.width / 2, box.y + box.height / 2]).filter(([, y]) => y > 0 && y < innerHeight);
  const [, game, query] = /^#\/([\w-]+)\?(.*)/.exec(location.hash) ?? [];
  const moves = (text) => /moves=([^&]*)/.exec(text)?.[1] ?? "";
  const isPlaying = Boolean(game && document.querySelector("[data-move]"));
  return {
    phase: document.documentElement.dataset.phase,
    moves: centres("[data-move]"),
    controls: centres("a, button:not([data-move]), input[type=radio]"),
    saves: Object.fromEntries(Object.entries(localStorage).filter(([key]) => key.startsWith("noughts.game.")).map(([key, text]) => [key, moves(text)])),
    playing: isPlaying && { key: `noughts.game.${game}`, moves: moves(query), marks: document.querySelectorAll("[data-mark]").length, isOver: /won|draw/.test(document.querySelector("[data-state]").dataset.state) },
    aside: Object.keys(localStorage).some((key) => key.includes("aside")),
    thinking: scope === document && /thinking|Looking/.test(document.querySelector(".status")?.textContent ?? ""),
  };
}

/** An init script that lets both clocks jump while timers run on. Playwright's own clock replays its whole past on each reload. */
function jumpingTime() {
  window.jumps = { elapsed: 0, date: 0 };
  const [now, { getTime }] = [performance.now.bind(performance), Date.prototype];
  performance.now = () => now() + window.jumps.elapsed;
  Date.prototype.getTime = function () {
    return getTime.call(this) + window.jumps.date;
  };
}

/** A finished game may be on show, reached by Back, while a later one keeps the save. */
const isSaved = ({ playing, saves }) => !playing || saves[playing.key] === playing.moves || (playing.isOver && Boolean(saves[playing.key]));

/** Every move has its mark and no other is left over, except in Advanced, where they vanish. */
const isDrawn = ({ playing }) => !playing || playing.key.endsWith("advanced") || playing.marks === playing.moves.split("-").filter(Boolean).length;
const isInStep = (seen) => isSaved(seen) && isDrawn(seen);

test("a monkey finds no panic, stuck state or lost game", async ({ player, page }) => {
  test.setTimeout(60_000 + ACTIONS * 300);
  let state = Number(process.env.MONKEY_SEED ?? 1);
  const below = (limit) => Math.floor(((state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32) * limit);
  const any = (items) => items[below(items.length)];
  const tap = (place) => place && (below(2) ? page.touchscreen.tap(...place) : page.mouse.click(...place));
  const jump = (clock, millis) => page.evaluate(([clock, millis]) => void (window.jumps[clock] += millis), [clock, millis]);
  // Going back from the first entry would leave the site. A traversal that a tap has begun may cancel this one.
  const travel = (back) =>
    page.evaluate(async (back) => {
      if (back ? navigation.canGoBack : navigation.canGoForward) await (back ? navigation.back() : navigation.forward()).finished.catch(() => {});
    }, back);
  page.on("filechooser", () => {});
  await page.addInitScript(jumpingTime);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await player.open();
  const tally = { reloads: 0, played: 0 };

  for (let count = 0; count < ACTIONS; count++) {
    if (count > 0 && count % 1000 === 0) console.log(`monkey: ${count} actions`);
    const seen = await page.evaluate(look);
    assert.equal(seen.phase, "running", "the app has not failed");
    assert.ok(!seen.aside, "every save is readable");
    assert.ok(seen.controls.length > 0, "there is something to press");
    if (seen.playing) {
      tally.played += 1;
      // The screen catches up with a new address a moment after it changes.
      if (!isInStep(seen)) await expect.poll(async () => isInStep(await page.evaluate(look))).toBe(true);
    }

    const roll = below(100);
    if (roll < 45) await tap(any(seen.moves.length ? seen.moves : seen.controls));
    else if (roll < 63) await tap(any(seen.controls));
    else if (roll < 78) await page.keyboard.press(any(KEYS));
    else if (roll < 86) await jump("elapsed", any([500, 3_000, 11_000]));
    else if (roll < 88) await jump("date", (below(700) - 350) * 86_400_000);
    else if (roll < 91) {
      await player.setHidden(true);
      await jump("elapsed", below(100_000));
      await player.setHidden(false);
    } else if (roll < 93) await travel(below(3) > 0);
    else if (roll < 96) await player.open(`#/${any(GAMES).id}?vs=${any(["friend", "friend", "random", "hard", "perfect"])}&you=${any(["x", "o"])}`);
    else if (roll < 98) {
      if (seen.thinking) await expect.poll(async () => (await page.evaluate(look)).thinking, { timeout: 30_000 }).toBe(false);
    } else {
      await player.reload();
      tally.reloads += 1;
      // The computer or the clock may have added a move, but nothing may be missing.
      const { saves } = await page.evaluate(look);
      for (const [key, moves] of Object.entries(seen.saves)) expect(saves[key].slice(0, moves.length), key).toBe(moves);
    }
  }
  expect(tally.played).toBeGreaterThan(ACTIONS / 4);
  console.log(`monkey: ${ACTIONS} actions, ${tally.played} on a board, ${tally.reloads} reloads`);
});
