// Every screen and dialog, and how to reach it from a first visit.

import { expect } from "@playwright/test";

import { openOwnRound, openWith, openWithSave, someProgress } from "./progress.js";

async function pressFirst(player, buttons) {
  await player.page.locator("h1").waitFor();
  for (const name of buttons) await player.touch(player.button(name).first());
}

const at = (address, ...buttons) => async (player) => {
  await player.open(address);
  await pressFirst(player, buttons);
};
/** Plays the last move of one of this device's own rounds, or leaves it to the computer. A finished game's address is someone else's. */
const finishing = (address, ...moves) => until(async (player) => {
  await openOwnRound(player, address);
  await player.play(...moves);
}, "dialog");
const playing = (address, ...moves) => async (player) => {
  await player.open(address);
  await player.play(...moves);
};
const choosing = (game, opponent, ...options) => async (player) => {
  await player.open(`#/${game}`);
  await player.pick(opponent);
  if (options.length) await player.pickOptions(...options);
};
const until = (reach, selector) => async (player) => {
  await reach(player);
  await player.page.locator(selector).first().waitFor();
};
const withSaves = (address, ...buttons) => async (player) => {
  await openWith(player, someProgress(), address);
  await pressFirst(player, buttons);
};
const withPlayers = (reach) => async (player) => {
  for (const name of ["Bo", "Maximiliana Josefina"]) await player.addPlayer(name);
  await reach(player);
};
const withValues = (address) => until(async (player) => {
  await at(address, "Menu")(player);
  await player.toggle("every move");
}, ".value");

/** Tries each move until one is right, for as many moves as the puzzle takes. */
async function solvePuzzle(player) {
  for (const move of await player.openMoves()) {
    await player.play(move);
    await expect(player.status).toHaveText(/Solved|Right|Not that one/);
    const verdict = await player.status.textContent();
    if (verdict.includes("Solved")) return;
    if (verdict.includes("Right")) return solvePuzzle(player);
    await player.press("Try again");
  }
}

/** Those with a board, which must fit without scrolling. */
export const BOARDS = {
  classic: until(at("#/classic?vs=hard&moves=1-5-9-3-7-4", "Undo", "Hint", "Tell me"), ".suggested"),
  "long hint": until(at("#/four-in-a-row?vs=medium&moves=44443533", "Hint", "Tell me"), ".suggested"),
  advanced: at("#/advanced?clock=100&moves=2-1-5-8-7"),
  "four in a row": withValues("#/four-in-a-row?vs=hard&moves=44443533524553"),
  pyramid: at("#/pyramid?vs=perfect&moves=7-1-3-6"),
  "five by five": withValues("#/five-by-five?vs=medium&moves=13-8-7-9-12-10-19-1-14-6-17-20"),
  "timed round": playing("#/five-by-five?vs=friend&time=10", 13, 8, 7),
  misere: at("#/misere?vs=medium&moves=5-1-9-2"),
  ultimate: withValues("#/ultimate?vs=expert&moves=15-57-75-51-13-37-78-87-72-21-17-54-46-62"),
  "ultimate review": until(at("#/ultimate/review?moves=59-95-58-85-57-75"), "[data-ply]"),
  "a three scored": playing("#/five-by-five?moves=13-8-7-9-12-6", 14),
  "by link": playing("#/classic?by=link&moves=5", 1),
  review: until(at("#/classic/review?moves=1-5-9-3-7-4-8"), ".moments button"),
  "all moves": until(at("#/four-in-a-row/review?vs=easy&you=o&moves=4131215", "All moves"), ".stepping"),
  "review answered": until(async (player) => {
    await until(at("#/classic/review?vs=medium&moves=1-2-3-4-7-5-6-8"), ".inviting")(player);
    await player.play(6);
  }, "[data-answer]"),
  "key moments": until(at("#/four-in-a-row/review?vs=easy&you=o&moves=4131215"), ".moments button"),
  "puzzle for points": until(at("#/puzzle/five-by-five/0"), "[data-mark]"),
  "your mistakes": until(async (player) => {
    await playing("#/classic?vs=friend", 1, 5, 9, 3, 7, 4, 8)(player);
    await player.open("#/puzzle/mistakes");
  }, ".barred"),
  "mistake answered": until(async (player) => {
    await BOARDS["your mistakes"](player);
    await player.press("Show me");
  }, ".to-lesson"),
  stream: until(at("#/puzzles/four-in-a-row"), "[data-mark]"),
  "stream solved": until(async (player) => {
    await until(at("#/puzzles/five-by-five"), "[data-mark]")(player);
    await player.play(await player.hint());
  }, "[data-idea]"),
  analysis: until(at("#/four-in-a-row/analyse?moves=44443533524553&line=4444353352455711"), "[data-search=finished]"),
  "ultimate analysis": until(at("#/ultimate/analyse?moves=15-57-75-51-13-37-78-87-72-21-17-54-46-62"), ".best-line"),
  puzzle: until(at("#/puzzle/4"), "[data-mark]"),
  helper: async (player) => {
    await player.open("#/settings");
    await player.toggle("Helper");
    await playing("#/four-in-a-row?vs=friend", 4, 2, 4, 2, 4, 2, 7)(player);
    await player.page.locator(".barred").waitFor();
  },
  lesson: until(at("#/learn/classic/4"), "[data-mark]"),
  "long lesson": until(at("#/learn/four-in-a-row/10"), "[data-mark]"),
  "ultimate lesson": until(at("#/learn/ultimate/1"), "[data-mark]"),
  "lesson answered": until(async (player) => {
    await until(at("#/learn/five-by-five/1"), "[data-mark]")(player);
    await player.play(9);
  }, "[data-answer]"),
};

export const SCREENS = {
  "first menu": at(""),
  menu: withSaves("#/"),
  "menu with players": withPlayers(until(at("#/"), ".profiles")),
  "no friends": at("#/friends"),
  "game to invite to": at("#/friends", "Invite someone"),
  learn: at("#/learn"),
  "one path": at("#/learn/four-in-a-row"),
  "first choices": at("#/classic"),
  choices: withSaves("#/advanced"),
  "same device": choosing("pyramid", "Friend here"),
  online: until(choosing("four-in-a-row", "Friend online"), ".unreachable"),
  pace: choosing("five-by-five", "Friend here", "3 min"),
  options: choosing("advanced", "Perfect", "O, second"),
  "choice of partner": withPlayers(choosing("pyramid", "Friend here")),
  ...BOARDS,
  "first star": until(finishing("#/classic?vs=easy&moves=1-2-5-3", 9), ".new-star"),
  "misere lost": finishing("#/misere?vs=hard&moves=1-4-2-9", 3),
  win: finishing("#/four-in-a-row?vs=medium&moves=7-6-6-5-5-4-5-4-4-1", 4),
  "ultimate won": finishing("#/ultimate?vs=expert&moves=71-15-51-17-77-75-53-33-31-13-39-95-52-27-74-43", 35),
  loss: finishing("#/pyramid?vs=hard&you=o&moves=6-1-7-3"),
  "someone else's game": at("#/pyramid?vs=hard&you=o&moves=6-1-7-3-8"),
  draw: at("#/classic?moves=5-1-3-7-4-6-2-8-9"),
  "result by link": until(playing("#/five-by-five?by=link&moves=2-1-4-3-6-7-10-8-12-9-13-11-14-15-16-17-18-19-20-21-22-23-24", 25), "dialog"),
  "draw offer": at("#/advanced?clock=off&moves=123486791234867912348679"),
  "puzzle solved": until(async (player) => {
    await until(at("#/puzzle/0"), "[data-mark]")(player);
    await solvePuzzle(player);
  }, "dialog"),
  puzzles: until(withSaves("#/puzzles"), "[data-mistakes]"),
  "first puzzles": until(at("#/puzzles"), "[data-mistakes]"),
  "no such stream": until(at("#/puzzles/chess"), ".puzzles [role=alert]"),
  "no such lesson": at("#/learn/pyramid/9"),
  "failed lesson": until(async (player) => {
    await player.page.route("**/lessons-*.txt", (route) => route.abort());
    await player.open("#/learn/classic/1");
  }, ".status [role=alert]"),
  "play from here": at("#/classic/analyse?moves=5", "Play from here"),
  "more puzzles": until(at("#/puzzle", "More puzzles"), ".calendar"),
  "no mistakes": until(at("#/puzzle/mistakes"), ".empty h2"),
  "failed computer": until(async (player) => {
    await player.page.route("**/thinker.js", (route) => route.abort());
    await player.open("#/classic?vs=perfect&you=o");
  }, "dialog"),
  "time's up": until(async (player) => {
    await player.open("#/advanced?moves=1-4-2-5");
    await player.timer.waitFor();
    await player.pause(10_000);
  }, "dialog"),
  "game menu": at("#/classic?moves=5", "Menu"),
  moves: at("#/classic?moves=5-1-9", "Menu", "Moves"),
  "how to play": at("#/five-by-five", "How to play"),
  "settings dialog": until(at("#/classic?moves=5", "Menu", "Settings"), ".settings"),
  names: at("#/classic?vs=friend", "Menu", "Names"),
  share: until(at("#/classic?moves=5", "Menu", "Share"), ".link"),
  restart: at("#/classic?moves=5", "Restart"),
  exit: at("#/classic?moves=5", "Exit"),
  "my games": withSaves("#/games"),
  "no games": at("#/games"),
  "delete a game": withSaves("#/games", "Delete"),
  statistics: withSaves("#/statistics"),
  "no statistics": at("#/statistics"),
  settings: until(at("#/settings"), ".settings"),
  "no voice": until(async (player) => {
    await player.page.addInitScript(() => (speechSynthesis.getVoices = () => []));
    await player.open("#/settings");
    await player.toggle("Read aloud");
  }, ".problem"),
  players: withPlayers(at("#/settings")),
  "editing a player": withPlayers(at("#/settings", "Edit Bo")),
  "removing a player": withPlayers(at("#/settings", "Edit Bo", "Remove this player")),
  "forget this device": at("#/settings", "Forget this device"),
  "join a device": until(at(`#/device/${"0".repeat(32)}-0`), "[name=person]"),
  "storage notice": until((player) => openWithSave(player, "cut sho", "#/classic?moves=5"), "#notice button"),
  farewell: at("#/goodbye"),
  "update offered": async (player) => {
    await player.open();
    await player.page.locator("#update").evaluate((banner) => (banner.hidden = false));
  },
  "failed load": until(async ({ page, url }) => {
    await page.route("**/page_bg.wasm", (route) => route.abort());
    await page.goto(url);
  }, ".farewell"),
  "bad address": at("#/classic?moves=5-1-9-5"),
};
