// What every browser test shares: a site of its own, a player's actions, and a watch for errors.

import { test as base, expect } from "@playwright/test";

import { catalogue } from "./catalogue.js";
import { Player } from "./player.js";
import { serve } from "./server.js";

export { expect };

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = await serve();
    await use(site);
    site.close();
  },
  /** Errors that the page threw, and requests that left the site. Any that is left when a test ends fails it, so one that is expected must be removed. */
  faults: [
    async ({ context, site }, use) => {
      const faults = [];
      context.on("weberror", (error) => faults.push(error.error().message));
      context.on("console", (message) => /Content Security Policy|AudioContext|vibrate/.test(message.text()) && faults.push(message.text()));
      context.on("request", (request) => !request.url().replace(/^blob:/, "").startsWith(new URL(site.url).origin) && faults.push(request.url()));
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
  /** Whether waits are real. Otherwise time runs as usual, but Playwright's clock jumps over a player's pauses. */
  realTime: [false, { option: true }],
  player: async ({ page, site, hasTouch, realTime }, use) => {
    const player = new Player(page, site.url, hasTouch);
    if (!realTime) await player.takeOverTime();
    await use(player);
  },
});

/** A whole game of each kind between friends, and how it ends. */
export const GAMES = [
  { id: "classic", name: "Classic", moves: [1, 2, 4, 3, 6, 5, 8, 9, 7], state: "x-won" },
  { id: "advanced", name: "Advanced", moves: [1, 3, 5, 9, 6, 7, 4], state: "x-won" },
  { id: "four-in-a-row", name: "Four in a row", moves: [7, 6, 6, 5, 5, 4, 5, 4, 4, 1, 4], state: "x-won" },
  { id: "pyramid", name: "Pyramid", moves: [2, 1, 4, 3, 5, 7], state: "o-won" },
  { id: "five-by-five", name: "5 x 5", moves: [2, 1, 4, 3, 6, 7, 10, 8, 12, 9, 13, 11, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25], state: "draw" },
  { id: "ultimate", name: "Ultimate", moves: [71, 15, 51, 17, 77, 75, 53, 33, 31, 13, 39, 95, 52, 27, 74, 43, 35], state: "x-won", isUnsolved: true },
  { id: "misere", name: "Misère", moves: [1, 4, 2, 9, 3], state: "o-won" },
];

/** Advanced with X on the clock. */
export const TIMED = "#/advanced?moves=1-4-2-5";

/** A message from a catalogue. */
export const message = (language, key) => catalogue(language)[key];
