// WebKit and Firefox, over plain WebDriver: Playwright drives only its own builds of them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

export const BROWSERS = {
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
export async function eventually(attempt) {
  for (let tries = 150; ; tries--) {
    try {
      return await attempt();
    } catch (error) {
      if (tries === 0) throw error;
      await sleep(200);
    }
  }
}

/** Starts a browser that lasts as long as the test. */
export async function drive({ driver, capabilities }, context) {
  const port = await freePort();
  const process = spawn(driver, [`--port=${port}`], { stdio: ["ignore", "ignore", "pipe"] });
  // If the browser crashes, this is the only record of why.
  let lastWords = "";
  process.stderr.on("data", (text) => (lastWords = (lastWords + text).slice(-2000)));
  let base = `http://127.0.0.1:${port}`;
  const call = async (method, path, body) => {
    const response = await fetch(base + path, { method, headers: { "content-type": "application/json" }, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${JSON.stringify(value)}\n${driver} last said: ${lastWords}`);
    return value;
  };
  context.after(async () => {
    await call("DELETE", "").catch(() => {});
    process.kill();
    process.stderr.destroy();
  });
  await eventually(() => call("GET", "/status"));
  base += `/session/${(await call("POST", "/session", { capabilities: { alwaysMatch: capabilities } })).sessionId}`;
  const find = (value) => eventually(async () => Object.values(await call("POST", "/element", { using: "css selector", value }))[0]);
  const click = (selector) => eventually(async () => call("POST", `/element/${await find(selector)}/click`, {}));
  return { call, find, click };
}
