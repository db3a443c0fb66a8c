// A game, dialogs, the clock, a resume and the storage notice in WebKit and in Firefox,
// over plain WebDriver: Playwright drives only its own builds of them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { serve } from "../browser/server.js";

const BROWSERS = {
  WebKit: { driver: "WebKitWebDriver", capabilities: {} },
  Firefox: { driver: "geckodriver", capabilities: { "moz:firefoxOptions": { args: ["-headless"] } } },
};

async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Tries for up to 30 seconds. */
async function eventually(attempt) {
  for (let tries = 150; ; tries--) {
    try {
      return await attempt();
    } catch (error) {
      if (tries === 0) throw error;
      await sleep(200);
    }
  }
}

for (const [name, { driver, capabilities }] of Object.entries(BROWSERS)) {
  test(name, async (context) => {
    const [site, port] = [await serve(), await freePort()];
    const process = spawn(driver, [`--port=${port}`], { stdio: "ignore" });
    let base = `http://127.0.0.1:${port}`;
    const call = async (method, path, body) => {
      const response = await fetch(base + path, { method, headers: { "content-type": "application/json" }, body: body && JSON.stringify(body) });
      const { value } = await response.json();
      assert.ok(response.ok, `${path}: ${JSON.stringify(value)}`);
      return value;
    };
    context.after(async () => {
      await call("DELETE", "").catch(() => {});
      process.kill();
      site.close();
    });
    await eventually(() => call("GET", "/status"));
    base += `/session/${(await call("POST", "/session", { capabilities: { alwaysMatch: capabilities } })).sessionId}`;
    const find = (value) => eventually(async () => Object.values(await call("POST", "/element", { using: "css selector", value }))[0]);
    const click = (selector) => eventually(async () => call("POST", `/element/${await find(selector)}/click`, {}));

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
      await open("#/classic?moves=5");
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

    await context.test("the storage notice shows in its box, and goes", async () => {
      const padding = () => run("return getComputedStyle(document.querySelector('#notice')).paddingLeft");
      await run("localStorage.setItem('noughts.play.pyramid', 'cut sho')");
      await open("#/");
      await expectText("#notice", /could not be read/);
      assert.equal(await padding(), "14px");
      await press("#notice button");
      assert.equal(await padding(), "0px");
    });
  });
}
