// Does things at random. MONKEY_ACTIONS and MONKEY_SEED choose a longer or a different run.

import assert from "node:assert/strict";

import { progressReader } from "./progress.js";
import { expect, GAMES, test } from "./support.js";

const ACTIONS = Number(process.env.MONKEY_ACTIONS ?? 400);
const KEYS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "Escape", "Tab"];

/** What is on screen: where one could tap, and the game as the board, the address and the save each tell it. */
async function look() {
  const { rounds, counted, isUnreadable } = await window.readProgress();
  const scope = document.querySelector("dialog[open]") ?? document;
  const centres = (selector) => [...scope.querySelectorAll(selector)].filter((control) => control.checkVisibility({ visibilityProperty: true }))
    .map((control) => control.getBoundingClientRect()).map((box) => [box.x + box.width / 2, box.y + box.height / 2]).filter(([, y]) => y > 0 && y < innerHeight);
  const [, game, query] = /^#\/([\w-]+)\?(.*)/.exec(location.hash) ?? [];
  const id = /by=link.*round=(\w+)/.exec(query ?? "")?.[1];
  // A score that another game displaced is played on beside that one.
  const saves = rounds.filter((round) => round.game === game && (id ? round.id === id : !round.isByLink)).map((round) => round.moves);
  const moves = new URLSearchParams(query).get("moves") ?? "";
  const isPlaying = Boolean(game && document.querySelector("[data-move]"));
  return {
    phase: document.documentElement.dataset.phase,
    moves: centres("[data-move]"),
    controls: centres("a, summary, button:not([data-move]), input[type=radio]"),
    saves: Object.fromEntries(rounds.map((round) => [round.name, round.moves])),
    playing: isPlaying && { game, saves, moves, marks: document.querySelectorAll("[data-mark]").length, isOver: /won|draw/.test(document.querySelector("[data-state]").dataset.state) },
    counted,
    isUnreadable,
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

/**
 * An init script that reports each round in which a move ends the game, as the board shows it, by the id in its save.
 * It knows nothing of how rounds are counted.
 */
function reportEndings() {
  const report = async (changes) => {
    const [, game, query] = /^#\/([\w-]+)\?(.*)/.exec(location.hash) ?? [];
    const hasEnded = changes.some(({ target, oldValue }) => /to-move/.test(oldValue) && !/to-move/.test(target.dataset.state));
    if (!game || !hasEnded) return;
    const fields = new URLSearchParams(query);
    if (fields.has("by")) return window.ended(fields.get("round"), null, false);
    const { rounds } = await window.readProgress();
    // Of two saves with the same game, the one just played is the nearer in time.
    const age = ({ date }) => Math.abs(date - new Date().getTime() / 1000);
    const [saved] = rounds.filter((round) => round.game === game && !round.isByLink && round.moves === fields.get("moves")).sort((a, b) => age(a) - age(b));
    if (!saved?.isNeverCounted) window.ended(saved?.id, saved?.replays, saved?.isHelped);
  };
  new MutationObserver(report).observe(document, { subtree: true, attributeFilter: ["data-state"], attributeOldValue: true });
}

/** A finished game may be on show, reached by Back or a link, while a later one keeps the save. */
const isSaved = ({ playing }) => !playing || playing.saves.includes(playing.moves) || playing.isOver;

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
  const [finished, links] = [new Map(), []];
  // A replay is its past round over again, unless only one of the two had help.
  await page.context().exposeFunction("ended", (round, past, isHelped) => void finished.set(finished.get(past) === isHelped ? past : round, isHelped));
  await page.context().addInitScript(progressReader);
  await page.context().addInitScript(reportEndings);
  await page.context().addInitScript(jumpingTime);
  await player.open();
  const tally = { reloads: 0, played: 0 };
  let other;

  /** Opens this tab's address in a second one, or plays there, and leaves it open to go stale. */
  async function useSecondTab() {
    other ??= await player.newTab(new URL(page.url()).hash);
    const place = any((await other.page.evaluate(look)).moves);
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
    let seen = await page.evaluate(look);
    // After a reload the screen takes a moment to appear.
    if (seen.controls.length === 0) await expect.poll(async () => (seen = await page.evaluate(look)).controls.length, "there is something to press").toBeGreaterThan(0);
    assert.equal(seen.phase, "running", "the app has not failed");
    assert.ok(!seen.isUnreadable, "every save is readable");
    if (seen.counted !== finished.size) await expect.poll(async () => (await page.evaluate(look)).counted - finished.size, "the statistics equal the rounds finished").toBe(0);
    if (seen.playing) {
      tally.played += 1;
      // The screen catches up with a new address a moment after it changes.
      if (!isInStep(seen)) await expect.poll(async () => isInStep((seen = await page.evaluate(look))) || [seen.playing, seen.saves]).toBe(true);
    }

    const roll = below(100);
    const place = (anywhere) => {
      const [x, y] = any(anywhere || !seen.moves.length ? seen.controls : seen.moves);
      return { x, y };
    };
    // Only a link that names its round can be told from a new game with the same moves.
    if (seen.playing && page.url().includes("round=")) links.push(new URL(page.url()).hash);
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
  expect(finished.size).toBeGreaterThan(0);
  console.log(`monkey: ${ACTIONS} actions, ${tally.played} on a board, ${finished.size} rounds finished, ${tally.reloads} reloads`);
});
