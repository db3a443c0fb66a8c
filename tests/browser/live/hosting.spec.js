// The site on a static host, with a server elsewhere or none, and the server behind proxies.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { chromium } from "@playwright/test";

import { launchOptions, PHONE } from "../chromium.js";
import { NEXT_DIST, ROOT, serve } from "../server.js";
import { freePort, Proxy } from "./programs.js";
import { expect, Phone, playOut, test } from "./support.js";

async function playOneGame([ann, bo]) {
  await bo.join(await ann.invite());
  await playOut([ann, bo], 1, 4, 2, 5, 3);
  await bo.expectState("x-won");
}

/** Stops the server until the phone has polled for it three times, and gives how many sockets it tried meanwhile. */
async function interrupt({ page, board }, server, ...flags) {
  await board.waitFor();
  let [polls, sockets] = [0, 0];
  page.on("requestfailed", (request) => (polls += request.url().endsWith("/live"))).on("websocket", () => sockets++);
  await server.kill();
  await expect.poll(() => polls, { timeout: 60_000 }).toBeGreaterThanOrEqual(3);
  const tried = sockets;
  await server.start(...flags);
  return tried;
}

test("while the server is away a page polls for it, and tries only one socket", async ({ ann, bo, server }) => {
  ann.url = bo.url = server.url;
  await bo.join(await ann.invite());
  expect(await interrupt(ann, server)).toBe(1);
  await playOut([ann, bo], 1, 4);
  await ann.expectPosition("1x 4o");
});

test("a game on one device opens no socket, and with no server Online offers play by link", async ({ page }) => {
  const [site, sockets] = [await serve(), []];
  const phone = new Phone(page, site.url, true);
  page.on("websocket", (socket) => sockets.push(socket.url()));
  await phone.open("#/classic?moves=5");
  await phone.play(1);
  expect(sockets).toEqual([]);
  await phone.open("#/advanced");
  await phone.pick("Friend online");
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
  await phones[1].join(await phones[0].invite());
  await interrupt(phones[0], server, "--allow-origin", site.url);
  await phones[0].move(1);
  await phones[1].expectPosition("1x");
  await phones[0].open("#/");
  await phones[1].move(4);
  // Only the menu's request can tell it so.
  await expect(async () => {
    await phones[0].reload();
    await expect(phones[0].page.locator("[data-waits=you]")).toHaveCount(1, { timeout: 5000 });
  }).toPass();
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
  const port = await freePort();
  const location = /```nginx\n([^`]*)```/.exec(readFileSync(join(ROOT, "docs/hosting.md"), "utf8"))[1].replace("8080", server.port);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`).join(" ");
  const http = `access_log off; ${folders} server { listen 127.0.0.1:${port}; ${location} }`;
  writeFileSync(join(server.folder, "nginx.conf"), `daemon off; master_process off; pid pid; events {} http { ${http} }`);
  const nginx = spawn("nginx", ["-p", server.folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  try {
    ann.url = bo.url = `http://127.0.0.1:${port}/noughts/`;
    await expect.poll(() => fetch(`${ann.url}health`).then((response) => response.text(), String)).toBe("ok\n");
    await playOneGame([ann, bo]);
    expect(await (await fetch(ann.url)).text()).toContain(`content="${ann.url}icons/preview.png"`);
  } finally {
    nginx.kill();
  }
});

test("the package, alone in a folder and not as root, carries a game through its Caddyfile @package", async ({ browser, server }) => {
  // Without a package, the server that scripts/test built, which also has the site inside it.
  const packaged = process.env.NOUGHTS_TEST_PACKAGE;
  const [home, NOBODY] = [join(server.folder, "empty"), 65534];
  mkdirSync(home);
  copyFileSync(packaged ? join(packaged, "noughts-server") : server.program, join(home, "noughts-server"));
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) for (const folder of [server.folder, home]) chownSync(folder, NOBODY, NOBODY);
  server.program = "./noughts-server";
  await server.run([], { ...user, cwd: home, env: { HOME: home, PORT: "0", NOUGHTS_PROXY_HEADER: "X-Forwarded-For" } });

  const url = `https://localhost:${await freePort()}`;
  const site = readFileSync(join(packaged ?? join(ROOT, "deploy"), "Caddyfile"), "utf8").replace("8080", server.port).replace("noughts.example.org", url);
  // Caddy signs its own certificate, contacts nobody, and changes nothing outside this folder.
  const options = ["admin off", "local_certs", "skip_install_trust", "ocsp_stapling off", "auto_https disable_redirects", "default_bind 127.0.0.1", "log {\nlevel ERROR\n}"];
  writeFileSync(join(server.folder, "Caddyfile"), `{\n${options.join("\n")}\n}\n${site}`);
  const caddy = spawn("caddy", ["run"], { cwd: server.folder, env: { PATH: process.env.PATH, HOME: server.folder }, stdio: "ignore" });
  const contexts = await Promise.all([1, 2].map(() => browser.newContext({ ...PHONE, ignoreHTTPSErrors: true })));
  try {
    const get = (path, headers) => contexts[0].request.get(`${url}/${path}`, { headers });
    await expect.poll(() => get("health").then((response) => response.text(), String), { timeout: 30_000 }).toBe("ok\n");
    const phones = await Promise.all(contexts.map(async (context) => new Phone(await context.newPage(), `${url}/`, true)));
    await playOneGame(phones);
    await expect.poll(async () => (await contexts[0].cookies()).map(({ name }) => name)).toEqual(["__Secure-noughts-copy"]);

    const page = await (await get("")).text();
    expect(page).toContain(`content="${url}/icons/preview.png"`);
    const wasm = `${/data-code="([^"]+)"/.exec(page)[1]}/page_bg.wasm`;
    const headers = (await get(wasm)).headers();
    expect(headers).toMatchObject({ "content-encoding": "br", "content-type": "application/wasm" });
    expect((await get(wasm, { "if-none-match": headers.etag })).status()).toBe(304);
  } finally {
    await Promise.all(contexts.map((context) => context.close()));
    if (caddy.kill("SIGKILL")) await once(caddy, "exit");
  }
});

test.describe("behind a proxy", () => {
  let proxy;
  test.beforeEach(async ({ server }) => void (proxy = await new Proxy().start(server)));
  test.afterEach(() => proxy.close());

  test("a page served without its slash adds it, and plays", async ({ ann, bo }) => {
    ann.url = bo.url = proxy.url;
    await playOneGame([ann, bo]);
    expect(ann.page.url()).toContain("/noughts/#/live/");
  });

  const SIGN_IN = "<h1>Sign in</h1>";
  const html = (response, status) => response.writeHead(status, { "content-type": "text/html" }).end(SIGN_IN);
  for (const [manner, signIn] of [
    ["redirects", ({ url }, response) => (url === "/sign-in" ? html(response, 200) : response.writeHead(302, { location: "/sign-in" }).end())],
    ["refuses", (_, response) => html(response, 403)],
  ]) {
    test(`once a session has expired and the proxy ${manner}, a reload leads to signing in`, async ({ browser }) => {
      const context = await browser.newContext({ ...PHONE, serviceWorkers: "allow" });
      const phone = new Phone(await context.newPage(), `${proxy.url}/`, true);
      await phone.open();
      await phone.page.waitForFunction(() => navigator.serviceWorker.controller);
      proxy.signIn = signIn;
      await phone.reload();
      await phone.open("#/classic?vs=online");
      await expect(phone.page.getByRole("heading", { name: "out of reach" })).toBeVisible();
      await phone.page.reload();
      await expect(phone.page.getByRole("heading")).toHaveText("Sign in");
      proxy.signIn = null;
      await phone.page.goto("about:blank");
      await phone.invite();
      await context.close();
    });
  }
});
