// What the live tests share: a server, and phones with a browser and a network each.

import { test as base, expect } from "@playwright/test";

import { PHONE } from "../chromium.js";
import { Player } from "../player.js";
import { stored } from "../progress.js";
import { Network, Server } from "./programs.js";

export { expect };

export class Phone extends Player {
  /** Makes a room, and gives its code. */
  async invite(address = "#/classic?vs=online") {
    await this.open(address);
    return this.page.locator("[data-code]:not(html)").getAttribute("data-code");
  }

  async join(code, name = "") {
    await this.open(`#/live/${code}`);
    await this.page.getByLabel("Your name").fill(name);
    await this.press("Join");
    await expect(this.board).toHaveAttribute("data-seat", /x|o/);
  }

  /** Closes the page, once what it was saving is on the disk. `open` then starts a new one. */
  async closePage() {
    await stored(this);
    const page = await this.page.context().newPage();
    await this.page.close();
    Object.assign(this, new Phone(page, this.url, this.byTouch), { last: undefined });
  }

  /** Cuts the network, but the site's files still load, as they would from the service worker. */
  async goOffline(server) {
    const fromDisk = async (route) => route.fulfill({ response: await route.fetch({ url: route.request().url().replace(this.url, server.url) }) });
    await this.page.context().route("**", (route) => (route.request().method() === "GET" ? fromDisk(route) : route.abort()));
    // To Chromium a page that came this way is a public one, which may not otherwise reach this computer.
    await this.page.context().grantPermissions(["local-network-access"]);
    this.network.down();
  }

  async goOnline() {
    this.network.up();
    await this.page.context().unrouteAll({ behavior: "wait" });
    await this.page.evaluate(() => dispatchEvent(new Event("online")));
  }

  /** A room on the menu or in a list, and with `waits` only while it waits for that person. */
  room(code, waits) {
    return this.page.locator(`[data-room="${code}"]${waits ? `[data-waits=${waits}]` : ""}`);
  }

  /** Wakes a list of rooms until it shows this, since it may have asked just before the friend's move arrived. */
  async listed(code, waits) {
    await expect(async () => {
      for (const isHidden of [true, false]) await this.setHidden(isHidden);
      await expect(this.room(code, waits)).toBeVisible({ timeout: 2_000 });
    }).toPass({ timeout: 30_000 });
    return this.room(code, waits);
  }

  /** Opens the menu, and from there a room. */
  async enter(code, waits) {
    await this.open("#/");
    await this.touch(await this.listed(code, waits));
  }

  /** Every mark on the board, as "1x 5o". */
  position() {
    return this.marks.evaluateAll((cells) => cells.map(({ dataset }) => dataset.cell + dataset.mark).sort().join(" "));
  }

  expectPosition(position, options) {
    return expect.poll(() => this.position(), options).toBe(position);
  }

  /** Waits for its turn first. */
  async move(move) {
    await expect(this.board).toHaveClass(/inviting/);
    await this.play(move);
  }

  /** Presses a button in the dialog, once that has stopped ignoring presses. */
  async answer(name) {
    await this.touch(this.page.locator("dialog[open]:not([data-settling])").getByRole("button", { name, exact: true }));
  }
}

/** Plays moves in turn, starting with the first phone's. */
export async function playOut(phones, ...moves) {
  for (const [index, move] of moves.entries()) await phones[index % 2].move(move);
}

export const X_WINS = [1, 4, 2, 5, 3];

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  server: async ({}, use) => {
    const server = await new Server().start();
    await use(server);
    await server.close();
  },
  /** Makes a phone. The test fails if its page throws, or breaks its own policy. */
  newPhone: async ({ browser, server }, use) => {
    const [phones, faults] = [[], []];
    await use(async () => {
      const [context, network] = [await browser.newContext(PHONE), await new Network().start(server)];
      context.on("weberror", (error) => faults.push(error.error().message));
      context.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
      phones.push(Object.assign(new Phone(await context.newPage(), network.url, true), { network }));
      return phones.at(-1);
    });
    for (const { page, network } of phones) {
      await page.context().close();
      network.close();
    }
    expect(faults).toEqual([]);
  },
  ann: async ({ newPhone }, use) => use(await newPhone()),
  bo: async ({ newPhone }, use) => use(await newPhone()),
  /** Ann makes a room and Bo joins it. Gives its code. */
  meet: async ({ ann, bo }, use) => {
    await use(async (address) => {
      const code = await ann.invite(address);
      await bo.join(code, "Bo");
      await ann.board.waitFor();
      return code;
    });
  },
});
