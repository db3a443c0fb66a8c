// The site on a static host, with a server elsewhere or none, and the server behind nginx.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";

import { chromium } from "@playwright/test";

import { launchOptions } from "../chromium.js";
import { NEXT_DIST, ROOT, serve } from "../server.js";
import { expect, Phone, playOut, test } from "./support.js";

async function playOneGame([ann, bo]) {
  await bo.join(await ann.invite());
  await playOut([ann, bo], 1, 4, 2, 5, 3);
  await bo.expectState("x-won");
}

test("a game on one device opens no socket, and with no server Online offers play by link", async ({ page }) => {
  const [site, sockets] = [await serve(), []];
  const phone = new Phone(page, site.url, true);
  page.on("websocket", (socket) => sockets.push(socket.url()));
  await phone.open("#/classic?moves=5");
  await phone.play(1);
  expect(sockets).toEqual([]);
  await phone.open("#/advanced");
  await phone.pick("Online");
  await phone.press("Start");
  await expect(page.getByRole("alert")).toContainText("no game server");
  expect(sockets[0]).toBe(`${site.url.replace("http", "ws")}live`);
  await phone.press("Play by link");
  await phone.play(5);
  await expect(phone.button("Send link")).toBeVisible();
  site.close();
});

test("a site built with NOUGHTS_SERVER uses that server, and its policy allows no other", async ({ server }) => {
  const site = Object.assign(await serve(), { folder: NEXT_DIST });
  await server.start("--allow-origin", site.url);
  // scripts/test builds this release for rooms.test.
  const args = [...launchOptions.args, `--host-resolver-rules=MAP rooms.test 127.0.0.1:${server.port}`];
  const browser = await chromium.launch({ ...launchOptions, args });
  const phones = [new Phone(await browser.newPage(), site.url), new Phone(await browser.newPage(), site.url)];
  await playOneGame(phones);
  const blocked = await phones[0].page.evaluate((other) => new Promise((resolve) => {
    addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
    new WebSocket(other).onopen = () => resolve("nothing");
  }), `ws://127.0.0.1:${server.port}/live`);
  expect(blocked).toBe("connect-src");
  await browser.close();
  site.close();
});

test("the manual's nginx configuration carries a game", async ({ ann, bo, server }) => {
  await server.start("--proxy-header", "X-Forwarded-For");
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const location = /```nginx\n([^`]*)```/.exec(readFileSync(join(ROOT, "docs/hosting.md"), "utf8"))[1].replace("8080", server.port);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`).join(" ");
  const http = `access_log off; ${folders} server { listen 127.0.0.1:${port}; ${location} }`;
  writeFileSync(join(server.folder, "nginx.conf"), `daemon off; master_process off; pid pid; events {} http { ${http} }`);
  const nginx = spawn("nginx", ["-p", server.folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  try {
    ann.url = bo.url = `http://127.0.0.1:${port}/noughts/`;
    await expect.poll(() => fetch(`${ann.url}health`).then((response) => response.text(), String)).toBe("ok\n");
    await playOneGame([ann, bo]);
  } finally {
    nginx.kill();
  }
});
