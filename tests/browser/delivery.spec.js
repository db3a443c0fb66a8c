// Loading, working offline and updating.

import { NEXT_DIST } from "./server.js";
import { expect, test } from "./support.js";

test("the menu paints with no wasm, and a failed load offers a retry", async ({ player, page, site }) => {
  const { promise: painted, resolve } = withResolvers();
  await page.route("**/page_bg.wasm", (route) => painted.then(() => route.abort()), { times: 1 });
  await page.goto(site.url, { waitUntil: "commit" });
  await expect(page.getByRole("link", { name: "Pyramid" })).toBeVisible();
  resolve();
  await expect(page.getByRole("alert")).toContainText("could not load");
  await player.press("Try again");
  await player.started();
});

function withResolvers() {
  let resolve;
  return { promise: new Promise((settle) => (resolve = settle)), resolve };
}

test("a download that arrives after it was given up on starts the game", async ({ player, page, site }) => {
  const { promise: late, resolve } = withResolvers();
  await player.freezeTime();
  await page.route("**/page_bg.wasm", (route) => late.then(() => route.continue()));
  await page.goto(`${site.url}#/classic?moves=5`, { waitUntil: "domcontentloaded" });
  await page.clock.runFor(31_000);
  await expect(page.getByRole("alert")).toContainText("could not load");
  resolve();
  await player.play(1);
  await expect(player.marks).toHaveCount(2);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("wasm with the wrong MIME type works", async ({ player, site }) => {
  site.types[".wasm"] = "text/plain";
  await player.open("#/classic?vs=perfect&you=o");
  await expect(player.marks).toHaveCount(1);
});

for (const missing of [/thinker\.js/, /worker_bg\.wasm/]) {
  test(`a worker without ${missing.source} offers a retry`, async ({ player, site }) => {
    site.missing = missing;
    await player.open("#/classic?vs=perfect&you=o");
    await expect(player.dialog).toContainText("could not think");
    site.missing = null;
    await player.press("Try again");
    await expect(player.marks).toHaveCount(1);
  });
}

test("a game between friends goes on if the coach cannot load", async ({ player, site }) => {
  site.missing = /thinker/;
  await player.open("#/classic?moves=5");
  await player.press("Hint", "Not now");
  await player.play(1);
  await player.expectMoves("5-1");
});

test("a panic gives a plain message, and the retry finds the game", async ({ player, page, faults }) => {
  await player.open("#/classic?moves=5");
  await page.evaluate(() => void (Node.prototype.cloneNode = () => { throw new Error("broken"); }));
  await player.play(1);
  await expect(page.getByRole("alert")).toContainText("stopped");
  expect(faults.splice(0)).toContain("unreachable");
  await player.press("Try again");
  await expect(player.marks).toHaveCount(2);
});

test("the policy keeps requests within the site", async ({ player, page, faults }) => {
  await player.open();
  await expect(page.locator('[http-equiv="Content-Security-Policy"]')).toHaveAttribute("content", /^default-src 'self';/);
  expect(await page.evaluate(() => fetch("data:,outside").then(() => "allowed", () => "refused"))).toBe("refused");
  await expect.poll(() => faults.splice(0).length).toBeGreaterThan(0);
  await page.waitForTimeout(200);
  faults.length = 0;
});

test("one more game gets a menu card, a board, the computer, an address and a save", async ({ player, site }) => {
  site.folder = NEXT_DIST;
  await player.open();
  await player.follow("4 x 4");
  await player.pick("Random");
  await player.press("Start");
  await player.play(16);
  await expect(player.marks).toHaveCount(2);
  await player.open("#/");
  await player.reload();
  await player.follow("Resume 4 x 4");
  expect(await player.moves()).toMatch(/^16-\d+$/);
  expect(Number(await player.hint())).toBeLessThan(16);
});

test("a game that cannot be solved is coached by estimates, which say so", async ({ player, page, site }) => {
  site.folder = NEXT_DIST;
  await player.open("#/six-by-six?vs=perfect&moves=15");
  await expect(player.marks).toHaveCount(2);
  await player.hint();
  await expect(player.status).toContainText("only an estimate");
  await player.open("#/six-by-six/review?moves=15-16-22");
  await expect(page.locator(".bars .estimated")).toHaveCount(4);
  await expect(page.locator("[data-verdict]")).toHaveCount(0);
});

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test.beforeEach(async ({ player, page }) => {
    await player.open();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
  });

  /** Looks for a new version, and gives the state that it ends in. */
  const checkForUpdate = (page) =>
    page.evaluate(async () => {
      const registration = await (await navigator.serviceWorker.ready).update();
      const next = registration.installing;
      while (next.state === "installing") await new Promise((resolve) => setTimeout(resolve, 20));
      return next.state;
    });

  test("after one visit everything works offline", async ({ player, page, site }) => {
    const manifest = await (await page.request.get(`${site.url}manifest.json`)).json();
    for (const { src } of manifest.icons) expect((await page.request.get(site.url + src)).ok()).toBe(true);
    site.close();
    await player.reload();
    await player.open("#/four-in-a-row?vs=perfect&you=o");
    await player.expectMoves("4");
    await player.open("#/ultimate?vs=easy&you=o");
    await expect(page.locator("[data-game=ultimate] [data-mark]")).toHaveCount(1);
    await player.open("#/puzzle");
    await expect(player.status).toContainText("X to play");
    await player.open("#/puzzles/misere");
    await expect(player.board).toHaveAttribute("data-moves", /\d/);
  });

  test("a new version waits for the game to end, then arrives whole", async ({ player, page, site }) => {
    await player.open("#/classic?vs=perfect");
    const other = await player.newTab("#/pyramid?vs=perfect");
    site.folder = NEXT_DIST;
    expect(await checkForUpdate(page)).toBe("installed");
    await player.reload();
    await player.play(5);
    await expect(player.marks).toHaveCount(2);
    await expect(player.button("Update")).toBeHidden();
    await player.press("Back");
    await expect(page.getByRole("link", { name: "4 x 4" })).toBeHidden();
    await player.press("Update");
    await expect(page.getByRole("link", { name: "4 x 4" })).toBeVisible();
    await player.follow("Resume Classic");
    await expect(player.marks).toHaveCount(2);
    // The other tab is still on the old version, whose worker the server no longer has.
    await other.play(7);
    await expect(other.marks).toHaveCount(2);
  });

  test("a download that is cut leaves the old version working", async ({ player, page, site }) => {
    Object.assign(site, { folder: NEXT_DIST, cut: /worker_bg/ });
    expect(await checkForUpdate(page)).toBe("redundant");
    await player.reload();
    await expect(player.button("Update")).toBeHidden();
    await player.open("#/classic?vs=perfect&you=o");
    await expect(player.marks).toHaveCount(1);
  });
});
