// A game against the computer in WebKit and in Firefox, over plain WebDriver: Playwright drives only its own builds of them.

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
  test(`${name} plays Four in a row against Perfect, across a reload`, async (context) => {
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

    await call("POST", "/url", { url: `${site.url}#/four-in-a-row?vs=perfect&you=o` });
    for (let marks = 1; ; marks += 2) {
      const count = () => call("POST", "/execute/sync", { script: "return document.querySelectorAll('[data-mark]').length", args: [] });
      await eventually(async () => assert.equal(await count(), marks));
      if ((await call("GET", `/element/${await find("[data-state]")}/attribute/data-state`)) === "x-won") break;
      if (marks === 3) await call("POST", "/refresh", {});
      await click("[data-move]:has(.preview)");
    }
    await eventually(async () => assert.match(await call("GET", `/element/${await find("dialog[open] h2")}/text`), /computer wins/));
    await click("dialog .primary");
    await find("[data-state=o-to-move]");
  });
}
