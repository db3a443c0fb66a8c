// Every screen and dialog, and how to reach it from a first visit.

import { fileURLToPath } from "node:url";

const FIXTURE = fileURLToPath(new URL("../fixtures/saves-v1.json", import.meta.url));

const at = (address, ...buttons) => async (player) => {
  await player.open(address);
  await player.press(...buttons);
};
const until = (reach, selector) => async (player) => {
  await reach(player);
  await player.page.locator(selector).first().waitFor();
};
const withSaves = (address) => async (player) => {
  await player.open("#/settings");
  await player.page.getByLabel("Import").setInputFiles(FIXTURE);
  await player.page.getByRole("main").getByText("Imported").waitFor();
  await player.pick("System");
  await player.open(address);
};
const withValues = (address) => until(async (player) => {
  await at(address, "Menu")(player);
  await player.toggle("every move");
}, ".value");

/** Those with a board, which must fit without scrolling. */
export const BOARDS = {
  classic: until(at("#/classic?vs=hard&moves=1-5-9-3-7-4", "Undo", "Hint"), ".suggested"),
  advanced: at("#/advanced?clock=100&moves=2-1-5-8-7"),
  "four in a row": withValues("#/four-in-a-row?vs=hard&moves=44443533524553"),
  pyramid: at("#/pyramid?vs=perfect&moves=7-1-3-6"),
  "five by five": withValues("#/five-by-five?vs=medium&moves=13-8-7-9-12-10-19-1-14-6-17-20"),
  "by link": async (player) => {
    await player.open("#/classic?by=link&moves=5");
    await player.play(1);
  },
  review: until(at("#/classic/review?moves=1-5-9-3-7-4-8"), '[data-ply="1"][data-verdict]'),
  puzzle: until(at("#/puzzle/4"), "[data-mark]"),
};

export const SCREENS = {
  menu: withSaves("#/"),
  choices: withSaves("#/advanced"),
  ...BOARDS,
  win: at("#/four-in-a-row?vs=medium&moves=7-6-6-5-5-4-5-4-4-1-4"),
  loss: at("#/pyramid?vs=hard&you=o&moves=6-1-7-3-8"),
  draw: at("#/classic?moves=5-1-3-7-4-6-2-8-9"),
  "time's up": until(async (player) => {
    await player.open("#/advanced?moves=1-4-2-5");
    await player.page.evaluate(() => void (performance.now = () => 1e6));
  }, "dialog"),
  "game menu": at("#/classic?moves=5", "Menu"),
  moves: at("#/classic?moves=5-1-9", "Menu", "Moves"),
  "how to play": at("#/five-by-five", "How to play"),
  "settings dialog": at("#/classic?moves=5", "Menu", "Settings"),
  share: until(at("#/classic?moves=5", "Menu", "Share"), ".link"),
  restart: at("#/classic?moves=5", "Restart"),
  exit: at("#/classic?moves=5", "Exit"),
  conflict: withSaves("#/classic?moves=2"),
  statistics: withSaves("#/statistics"),
  settings: at("#/settings"),
  farewell: at("#/goodbye"),
  "bad address": at("#/classic?moves=5-1-9-5"),
};

/** Waits for every animation that ends, other than the clock's. */
export function settled(page) {
  return page.evaluate(() => {
    const ending = document.getAnimations().filter((animation) => !animation.effect.target.matches(".fill"));
    return Promise.allSettled(ending.map((animation) => animation.finished));
  });
}
