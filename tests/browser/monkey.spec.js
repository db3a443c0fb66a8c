// Does things at random, on the real server and with a friend. MONKEY_ACTIONS and MONKEY_SEED choose a longer or a different run.

import assert from "node:assert/strict";

import { expect, test } from "./live/support.js";
import { dice, Hands } from "./monkey/hands.js";
import { readScreen } from "./monkey/page.js";
import { GAMES } from "./support.js";

const [ACTIONS, SEED] = [Number(process.env.MONKEY_ACTIONS ?? 400), Number(process.env.MONKEY_SEED ?? 1)];
/** A long run is made of sittings, each with a seed of its own, so that one can be tried again alone. */
const SITTING = 1000;
const KEYS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "Escape", "Tab"];
const OPPONENTS = ["friend", "friend", "friend", "friend&by=link", "random", "hard", "perfect"];
const SHORT_GAMES = ["classic", "advanced", "pyramid", "misere"];
const BETWEEN_VISITS = 25;

/** The monkey is put down at each of these in turn, so that even a short run sees them all. */
const VISITS = [
  ({ id }) => `#/${id}?vs=online`,
  ({ id }, { below }) => `#/learn/${id}/${1 + below(2)}`,
  ({ id }) => `#/puzzles/${id}`,
  ({ id, moves }, { any }) => `#/${id}/review?vs=easy&you=${any(["x", "o"])}&moves=${moves.join("-")}`,
  () => "#/friends",
  (_, { any }) => `#/${any(SHORT_GAMES)}?vs=${any(["friend", "random"])}`,
  ({ id, moves }, { below }) => `#/${id}/analyse?moves=${moves.slice(0, 4 + below(moves.length)).join("-")}`,
  (_, { any }) => any(["#/learn", "#/puzzles"]),
  (_, { any }) => `#/${any(SHORT_GAMES)}?vs=online`,
  (_, { any }) => any(["#/puzzle", "#/puzzle/mistakes", "#/puzzle/mistakes"]),
  (_, { any }) => any(["#/games", "#/statistics", "#/settings"]),
];

/** A finished game may be on show from an old address, after its round was undone. */
const isSaved = ({ playing, rounds }) =>
  !playing?.id || !playing.moves || playing.isOver || rounds.some((round) => round.id === playing.id && (round.isDeleted || round.moves.includes(playing.moves)));

/** Every move has its mark and no other is left over, except in Advanced, where they vanish. */
const isDrawn = ({ playing }) => !playing || playing.game === "advanced" || playing.marks === playing.moves.split("-").filter(Boolean).length;
const isInStep = (seen) => isSaved(seen) && isDrawn(seen);

/** Two of the device's players can each be credited with one round. */
const countedIds = (rounds) => [...new Set(rounds.filter((round) => round.isCounted).map((round) => round.id))].sort();
/** A round in a room can end while the monkey is elsewhere. */
const countedHere = ({ rounds }) => countedIds(rounds.filter((round) => !round.room));
const roomOf = ({ address }) => /^#\/live\/\w{6}\b/.exec(address)?.[0];

/** Looks, and checks all that must hold before any action. The screen and the saves may take a moment to catch up. */
async function inspect(hands) {
  let seen = await hands.look(true);
  const eventually = async (holds, what) => {
    if (holds(seen)) return;
    await expect.poll(async () => holds((seen = await hands.look())) || seen, { message: what, intervals: [10, 30, 100], timeout: 30_000 }).toBe(true);
  };
  await eventually(({ controls }) => controls.length > 0, "there is something to press");
  assert.equal(seen.phase, "running", "the app has not failed");
  assert.ok(!seen.isUnreadable, "every save is readable");
  await eventually((seen) => String(countedHere(seen)) === String(seen.ended), "the rounds counted are those seen to end");
  await eventually(isInStep, "the board, its address and its save agree");
  return seen;
}

/** The computer or the clock may add a move, but nothing may be missing. A room's round is the server's to keep. */
async function expectReloadToLoseNothing(hands, seen) {
  await hands.phone.reload();
  const { rounds } = await hands.look();
  for (const { id, moves } of seen.rounds.filter((round) => !round.room)) {
    const kept = rounds.filter((round) => round.id === id).flatMap((round) => round.moves);
    expect(moves.filter((line) => !kept.some((later) => later.startsWith(line))), id).toEqual([]);
  }
}

/** Progress shows as many rounds as are saved, and a new device that joins this one gets the same rounds from the server's copy. */
async function expectAllToBeKept(hands, newcomer) {
  const { phone, page } = hands;
  await phone.open("#/statistics");
  await phone.reload();
  const shown = () => page.evaluate(() => Number(document.querySelector(".figure b")?.textContent ?? 0));
  await expect(async () => expect(await shown()).toBe(countedIds((await hands.look()).rounds).length)).toPass({ timeout: 30_000 });
  await phone.open("#/settings");
  await phone.press("Use on another device");
  await newcomer.phone.open(new URL(await page.locator(".device-link").getAttribute("data-link")).hash);
  await newcomer.phone.press("Join");
  await expect(async () => expect(countedHere(await newcomer.look())).toEqual((await hands.look()).ended)).toPass({ timeout: 60_000 });
}

for (let done = 0; done < ACTIONS; done += SITTING) {
  const [actions, seed] = [Math.min(SITTING, ACTIONS - done), SEED + done / SITTING];

  test(`a monkey finds no panic, stuck state, lost game or miscount, with seed ${seed}`, async ({ ann, bo, newPhone }) => {
    test.setTimeout(120_000 + actions * 600);
    const chance = dice(seed);
    const { below, any } = chance;
    const [hands, friend] = [await Hands.on(ann), await Hands.on(bo)];
    const [links, tally] = [[], { onBoards: 0, inRooms: 0, reloads: 0 }];
    let tab;
    for (const phone of [ann, bo]) await phone.page.emulateMedia({ reducedMotion: "reduce" });
    await Promise.all([ann.open(), bo.open()]);

    /** Opens this tab's address in a second one, or plays there, and leaves it open to go stale. */
    async function useSecondTab({ address }) {
      tab ??= await ann.newTab(address);
      const place = any(JSON.parse(await tab.page.evaluate(readScreen, 0)).moves);
      await (place ? tab.page.mouse.click(place.x, place.y) : below(4) ? tab.open(address) : tab.reload());
    }

    /** The friend follows the monkey into its rooms, and mostly does what is asked of them. */
    async function letFriendAct(room) {
      const seen = await friend.look(true);
      assert.equal(seen.phase, "running", "the friend's app has not failed");
      if (roomOf(seen) !== room) return friend.go(room);
      const place = any(below(8) ? [...seen.openMoves, ...seen.mainButtons] : seen.controls);
      if (place) await friend.click(place);
    }

    async function act(seen) {
      const tap = (place) => (below(3) ? hands.click(place) : hands.touch(place));
      const onBoard = () => any([seen.openMoves, seen.moves, seen.controls].slice(below(4) ? 0 : 1).find((places) => places.length > 0));
      const roll = below(200);
      if (roll < 90) await tap(onBoard());
      else if (roll < 116) await tap(any(seen.controls));
      else if (roll < 128) await tap(any(seen.mainButtons) ?? onBoard());
      else if (roll < 133) for (const place of Array(2).fill(below(2) ? onBoard() : any(seen.controls))) await hands.touch(place);
      else if (roll < 136) await hands.touch(onBoard(), any(seen.controls));
      else if (roll < 139) await ann.hold(any(KEYS), 3);
      else if (roll < 142) await useSecondTab(seen);
      else if (roll < 146) await hands.go(any(links) ?? `#/${any(GAMES).id}?by=link&clock=off`);
      // Random taps alone would seldom end a game.
      else if (roll < 158) await hands.typeDigits(Array.from({ length: seen.playing ? 30 : 2 }, () => String(1 + below(9))));
      else if (roll < 168) await ann.page.keyboard.press(any(KEYS));
      else if (roll < 171) await hands.scroll(below(900) - 300);
      else if (roll < 179) await hands.jump(any([500, 3_000, 11_000]));
      else if (roll < 182) await hands.shiftDate(below(700) - 350);
      else if (roll < 185) {
        await ann.setHidden(true);
        await hands.jump(below(100_000));
        await ann.setHidden(false);
      } else if (roll < 189) await hands.travel(below(3) > 0);
      else if (roll < 195) await hands.go(`#/${below(2) ? any(GAMES).id : any(SHORT_GAMES)}?vs=${any(OPPONENTS)}&you=${any(["x", "o"])}`);
      else if (roll < 196) {
        ann.network.down();
        ann.network.up();
      } else if (roll < 199) {
        if (seen.thinking) await expect.poll(async () => (await hands.look()).thinking, { intervals: [50], timeout: 60_000 }).toBe(false);
      } else {
        await expectReloadToLoseNothing(hands, seen);
        tally.reloads += 1;
      }
    }

    for (let count = 0; count < actions; count++) {
      const seen = await inspect(hands);
      const room = roomOf(seen);
      if (seen.playing || room) links.push(seen.address);
      if (room) await letFriendAct(room);
      tally.onBoards += Number(seen.hasBoard);
      tally.inRooms += Number(Boolean(room) && seen.hasBoard);
      await (count % BETWEEN_VISITS ? act(seen) : hands.go(VISITS[(count / BETWEEN_VISITS) % VISITS.length](any(GAMES), chance)));
    }
    expect(tally.onBoards).toBeGreaterThan(actions / 4);
    await tab?.page.close();
    await expectAllToBeKept(hands, await Hands.on(await newPhone()));
    const { rounds, ended } = await hands.look();
    console.log(`monkey ${seed}: ${actions} actions, ${tally.onBoards} on a board, ${tally.inRooms} of them in a room, ${tally.reloads} reloads;`,
      `${countedIds(rounds).length} rounds finished, ${ended.length} of them on the device`);
  });
}
