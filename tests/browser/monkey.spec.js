// Does things at random. MONKEY_ACTIONS and MONKEY_SEED choose a longer or a different run.

import assert from "node:assert/strict";

import { progress } from "./progress.js";
import { expect, GAMES, test } from "./support.js";

const ACTIONS = Number(process.env.MONKEY_ACTIONS ?? 400);
const KEYS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "Escape", "Tab"];

/** What is on screen: where one could tap, and the game as the board and the address each tell it. */
function readScreen() {
  const scope = document.querySelector("dialog[open]") ?? document;
  const centres = (selector) => [...scope.querySelectorAll(selector)].filter((control) => control.checkVisibility({ visibilityProperty: true }))
    .map((control) => control.getBoundingClientRect()).map((box) => [box.x + box.width / 2, box.y + box.height / 2]).filter(([, y]) => y > 0 && y < innerHeight);
  const [, game, query] = /^#\/([\w-]+)\?(.*)/.exec(location.hash) ?? [];
  const fields = new URLSearchParams(query);
  // An old address of a round that was restarted opens as practice, and keeps its id until the next move.
  const isPractice = /practice/.test(document.querySelector("h1")?.textContent);
  const [id, moves] = [isPractice ? null : fields.get("round"), fields.get("moves") ?? ""];
  const isPlaying = Boolean(game && document.querySelector("[data-move]"));
  return {
    phase: document.documentElement.dataset.phase,
    moves: centres("[data-move]"),
    controls: centres("a, summary, button:not([data-move]), input[type=radio]"),
    playing: isPlaying && { game, id, moves, marks: document.querySelectorAll("[data-mark]").length, isOver: /won|draw/.test(document.querySelector("[data-state]").dataset.state) },
    ended: Object.keys(localStorage).filter((name) => name.startsWith("ended ")).map((name) => name.slice(6)).sort(),
    thinking: scope === document && /thinking|Looking/.test(document.querySelector(".status")?.textContent ?? ""),
  };
}

const look = async (player) => ({ ...(await player.page.evaluate(readScreen)), ...(await progress(player)) });

/** An init script that lets both clocks jump while timers run on. Playwright's own clock replays its whole past on each reload. */
function jumpingTime() {
  window.jumps = { elapsed: 0, date: 0 };
  const [now, { getTime }] = [performance.now.bind(performance), Date.prototype];
  performance.now = () => now() + window.jumps.elapsed;
  Date.prototype.getTime = function () {
    return getTime.call(this) + window.jumps.date;
  };
}

/**
 * An init script that notes each round in which a move ends the game, as the board shows it, by the id in its address.
 * Practice has none. The note is made at once and in storage, where no reload can lose it and every tab can see it.
 */
function noteEndings() {
  const note = (changes) => {
    const id = /^#\/[\w-]+\?.*round=(\w+)/.exec(location.hash)?.[1];
    const hasEnded = changes.some(({ target, oldValue }) => /to-move/.test(oldValue) && !/to-move/.test(target.dataset.state));
    if (id && hasEnded) localStorage.setItem(`ended ${id}`, "");
  };
  new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["data-state"], attributeOldValue: true });
}

/** An init script that keeps the monkey from changing whose progress is counted. Both buttons have tests of their own. */
function keepOnePlayer() {
  addEventListener("click", (event) => /Add a player|Forget this device/.test(event.target.closest("button")?.textContent) && event.stopPropagation(), true);
}

/** A finished game may be on show from an old address, after its round was undone. */
const isSaved = ({ playing, rounds }) =>
  !playing?.id || !playing.moves || playing.isOver || rounds.some((round) => round.id === playing.id && (round.isDeleted || round.moves.includes(playing.moves)));

/** Two of the device's players can each be credited with one round. */
const countedIds = ({ rounds }) => [...new Set(rounds.filter((round) => round.isCounted).map((round) => round.id))].sort();

/** Every move has its mark and no other is left over, except in Advanced, where they vanish. */
const isDrawn = ({ playing }) => !playing || playing.game === "advanced" || playing.marks === playing.moves.split("-").filter(Boolean).length;
const isInStep = (seen) => isSaved(seen) && isDrawn(seen);

test.use({ realTime: true });

test("a monkey finds no panic, stuck state, lost game or miscount", async ({ player, page }) => {
  test.setTimeout(60_000 + ACTIONS * 400);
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
  const links = [];
  for (const script of [noteEndings, keepOnePlayer, jumpingTime]) await page.context().addInitScript(script);
  await player.open();
  const tally = { reloads: 0, played: 0 };
  let other;

  /** Opens this tab's address in a second one, or plays there, and leaves it open to go stale. */
  async function useSecondTab() {
    other ??= await player.newTab(new URL(page.url()).hash);
    const place = any((await other.page.evaluate(readScreen)).moves);
    if (place) await other.page.mouse.click(...place);
    else await (below(2) ? other.reload() : other.open(new URL(page.url()).hash));
  }

  /** Random taps alone would seldom end a game. */
  async function finishAGame(seen) {
    if (seen.playing && !seen.playing.isOver) for (let key = 0; key < 30; key++) await page.keyboard.press(String(1 + below(9)));
    else await page.waitForTimeout(700);
  }

  for (let count = 0; count < ACTIONS; count++) {
    if (count > 0 && count % 1000 === 0) console.log(`monkey: ${count} actions`);
    let seen = await look(player);
    // After a reload the screen takes a moment to appear.
    if (seen.controls.length === 0) await expect.poll(async () => (seen = await look(player)).controls.length, "there is something to press").toBeGreaterThan(0);
    assert.equal(seen.phase, "running", "the app has not failed");
    assert.ok(!seen.isUnreadable, "every save is readable");
    if (String(countedIds(seen)) !== String(seen.ended)) {
      await expect(async () => expect(countedIds((seen = await look(player))), "the rounds counted are those seen to end").toEqual(seen.ended)).toPass({ timeout: 10_000 });
    }
    if (seen.playing) {
      tally.played += 1;
      // The screen catches up with a new address a moment after it changes.
      if (!isInStep(seen)) await expect.poll(async () => isInStep((seen = await look(player))) || [seen.playing, seen.rounds]).toBe(true);
    }

    const roll = below(100);
    const place = (anywhere) => {
      const [x, y] = any(anywhere || !seen.moves.length ? seen.controls : seen.moves);
      return { x, y };
    };
    if (seen.playing) links.push(new URL(page.url()).hash);
    if (roll < 42) await tap(any(seen.moves.length ? seen.moves : seen.controls));
    else if (roll < 54) await tap(any(seen.controls));
    else if (roll < 57) await player.tapsAt(place(below(2)), [0, 60]);
    else if (roll < 59) await player.gesture([place(), place(true)]);
    else if (roll < 61) await player.hold(any(KEYS), 3);
    else if (roll < 63) await useSecondTab();
    else if (roll < 65) await player.open(any(links) ?? `#/${any(GAMES).id}?by=link&clock=off`);
    else if (roll < 69) await finishAGame(seen);
    else if (roll < 79) await page.keyboard.press(any(KEYS));
    else if (roll < 86) await jump("elapsed", any([500, 3_000, 11_000]));
    else if (roll < 88) await jump("date", (below(700) - 350) * 86_400_000);
    else if (roll < 91) {
      await player.setHidden(true);
      await jump("elapsed", below(100_000));
      await player.setHidden(false);
    } else if (roll < 93) await travel(below(3) > 0);
    else if (roll < 96) await player.open(`#/${any(GAMES).id}?vs=${any(["friend", "friend", "friend", "friend&by=link", "random", "hard", "perfect"])}&you=${any(["x", "o"])}`);
    else if (roll < 98) {
      if (seen.thinking) await expect.poll(async () => (await look(player)).thinking, { timeout: 30_000 }).toBe(false);
    } else {
      await player.reload();
      tally.reloads += 1;
      // The computer or the clock may have added a move, but nothing may be missing.
      const { rounds } = await look(player);
      for (const { id, moves } of seen.rounds) {
        const kept = rounds.filter((round) => round.id === id).flatMap((round) => round.moves);
        expect(moves.filter((line) => !kept.some((later) => later.startsWith(line))), id).toEqual([]);
      }
    }
  }
  expect(tally.played).toBeGreaterThan(ACTIONS / 4);
  await other?.page.close();
  await player.open("#/statistics");
  const { ended } = await look(player);
  await expect(page.locator(".figure b").first()).toHaveText(String(ended.length));
  console.log(`monkey: ${ACTIONS} actions, ${tally.played} on a board, ${ended.length} rounds finished, ${tally.reloads} reloads`);
});
