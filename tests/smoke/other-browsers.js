// A game, dialogs, the clock, a resume, the storage notice and each main screen in WebKit and in Firefox, and a live game with Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "@playwright/test";

import { launchOptions } from "../browser/chromium.js";
import { Server } from "../browser/live/programs.js";
import { misfits } from "../browser/misfits.js";
import { DAMAGE_A_SAVE, eraseStorage } from "../browser/progress.js";
import { serve } from "../browser/server.js";
import { BROWSERS, drive, eventually } from "./webdriver.js";

for (const [name, browser] of Object.entries(BROWSERS)) {
  test(name, async (context) => {
    const site = await serve();
    context.after(() => site.close());
    const { call, find, click } = await drive(browser, context);

    const run = (script) => call("POST", "/execute/sync", { script, args: [] });
    const expectText = (selector, pattern) =>
      eventually(async () => assert.match(await run(`return document.querySelector('${selector}').textContent`), pattern));
    const expectMarks = (count) => eventually(async () => assert.equal(await run("return document.querySelectorAll('[data-mark]').length"), count));
    const open = (address) => call("POST", "/url", { url: site.url + address });
    // A second press at one spot counts only after the time of a double tap.
    const press = async (selector) => {
      await find(selector);
      await sleep(450);
      await click(selector);
    };
    const inDialog = (selector) => press(`dialog[open]:not([data-settling]) ${selector}`);

    await context.test("plays Four in a row against Perfect, across a reload, and reviews it", async () => {
      await open("#/four-in-a-row?vs=perfect&you=o");
      for (let marks = 1; ; marks += 2) {
        await expectMarks(marks);
        if ((await run("return document.querySelector('[data-state]').dataset.state")) === "x-won") break;
        if (marks === 3) await call("POST", "/refresh", {});
        await press("[data-move]:has(.preview)");
      }
      await expectText("dialog[open] h2", /computer wins/);
      await inDialog(".pointed");
      await find("[data-verdict]");
      await press(".bar button");
      await inDialog(".primary");
      await find("[data-state=x-to-move]");
    });

    await context.test("a dialog takes the focus, and closes on Back without leaving the game", async () => {
      await open("#/classic?vs=friend");
      await press('[data-move="5"]');
      await press(".controls button:nth-child(3)");
      await expectText("dialog[open] :focus", /Keep playing/);
      await run("history.back()");
      await eventually(async () => assert.equal(await run("return document.querySelectorAll('dialog').length"), 0));
      await press('[data-move="1"]');
      await expectMarks(2);
    });

    await context.test("a game resumes from the menu", async () => {
      await open("#/");
      await call("POST", "/refresh", {});
      await press('[aria-label="Resume Classic"]');
      await find("[data-game=classic]");
      await expectMarks(2);
    });

    await context.test("the clock runs out", async () => {
      await open("#/advanced?moves=1-4-2-5");
      await expectText("[role=timer]", /^[5-8]$/);
      await expectText("dialog[open] h2", /Time's up/);
      await inDialog(".primary");
      await find("[data-state=o-to-move]");
      await expectMarks(3);
    });

    /** Nothing is cut off or over the board, by this browser's own layout. */
    const expectToFit = (mayScroll) => eventually(async () => assert.deepEqual(await run(`return (${misfits})({ mayScroll: ${mayScroll} })`), []));

    await context.test("Friends says what will appear there, and offers the games to invite to", async () => {
      await open("#/friends");
      await press(".empty .primary");
      await find("dialog[open] [data-pick=ultimate]");
      await expectToFit(true);
    });

    await context.test("Learn leads to a lesson, which takes the right move and goes on", async () => {
      await open("#/learn");
      await find(".path");
      await expectToFit(true);
      await press('[data-lesson="classic/1"]');
      await press('.inviting [data-move="3"]');
      await find("[data-answer=best]");
      await expectToFit(false);
      await press(".controls .primary");
      await find('[data-moves="2-7-5-9"]');
    });

    await context.test("Puzzles leads to a stream, whose hint is the right move", async () => {
      await open("#/puzzles");
      await find("[data-mistakes]");
      await expectToFit(true);
      await press('[href="#/puzzles/classic"]');
      await find(".inviting");
      await press(".controls button");
      await press(".status .primary");
      await press("[data-move]:has(.suggested)");
      await find("[data-answer=best]");
      await expectToFit(false);
    });

    await context.test("a review asks at the turning point, and opens the analysis board, which values each move", async () => {
      await open("#/classic/review?vs=perfect&you=o&moves=1-5-9-3-7-4-8");
      await press('.inviting[data-at="4"] [data-move="2"]');
      await find("[data-answer=best]");
      await expectToFit(false);
      await press('.bar [href*="analyse"]');
      await find("[data-search=finished]");
      await press('[data-move="2"]');
      await expectText("[data-search=finished]", /It is a draw/);
      assert.equal(await run("return document.querySelectorAll('.value').length"), 5);
      await expectToFit(false);
    });

    await context.test("the storage notice shows in its box, and goes", async () => {
      const padding = () => run("return getComputedStyle(document.querySelector('#notice')).paddingLeft");
      await run(DAMAGE_A_SAVE);
      await open("#/");
      await call("POST", "/refresh", {});
      await expectText("#notice", /could not be read/);
      assert.equal(await padding(), "14px");
      await press("#notice button");
      assert.equal(await padding(), "0px");
    });
  });

  test(`${name} joins Chromium's room, wins a live game across a reload and erased storage, and keeps the result`, async (context) => {
    const [server, host] = [await new Server().start(), await chromium.launch(launchOptions)];
    context.after(() => Promise.all([host.close(), server.close()]));
    const [page, { call, find, click }] = [await host.newPage(), await drive(browser, context)];

    const returnWithStorageErased = async () => {
      const url = await call("GET", "/url");
      await call("POST", "/url", { url: `${server.url}#/settings` });
      await find("[data-copy=kept]");
      await call("POST", "/url", { url: `${server.url}sw.js` });
      await call("POST", "/execute/async", { script: `(${eraseStorage})().then(arguments[0])`, args: [] });
      await call("POST", "/url", { url });
    };

    await page.goto(`${server.url}#/classic?vs=online`);
    await call("POST", "/url", { url: await page.locator("[data-link]").getAttribute("data-link") });
    await click(".invitation .primary");
    for (const [x, o] of [[1, 4], [2, 5], [9, 6]]) {
      // Longer than a double tap, in case the board has appeared under the Join button.
      await sleep(450);
      await page.locator(`.inviting [data-move="${x}"]`).click();
      await find(`[data-cell="${x}"][data-mark=x]`);
      if (x === 2) await call("POST", "/refresh", {});
      if (x === 9) await returnWithStorageErased();
      await click(`.inviting [data-move="${o}"]`);
    }
    await page.locator("[data-state=o-won][data-seat=x]").waitFor();
    await find("[data-state=o-won][data-seat=o]");
    await call("POST", "/url", { url: `${server.url}#/games` });
    await returnWithStorageErased();
    await find("[data-past-game=classic]");

    await context.test("the friend is on the menu, and their offer is accepted from Friends", async () => {
      await page.locator("dialog[open]:not([data-settling])").getByRole("button", { name: "Another game" }).click();
      await page.locator("[data-pick=four-in-a-row]").click();
      await page.getByRole("button", { name: "Offer", exact: true }).click();
      await page.getByRole("button", { name: "Withdraw" }).first().waitFor();
      await call("POST", "/url", { url: `${server.url}#/` });
      await find("[data-room][data-waits=you]");
      await click('nav [href="#/friends"]');
      await click(".friends [data-room][data-waits=you]");
      await click(".offer .primary:not([aria-disabled=true])");
      await find("[data-game=four-in-a-row][data-seat=x]");
      await page.locator("[data-game=four-in-a-row][data-seat=o]").waitFor();
    });
  });
}
