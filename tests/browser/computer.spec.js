import { spy } from "./player.js";
import { expect, GAMES, test } from "./support.js";

for (const { id, name } of GAMES.filter((game) => !game.isUnsolved)) {
  test(`Perfect, as X, does not lose ${name}`, async ({ player, page }) => {
    await player.open(`#/${id}?vs=perfect&you=o`);
    await expect(player.marks).toHaveCount(1);
    while (await player.board.getAttribute("data-state") === "o-to-move") {
      await player.touch(page.locator("[data-move]:has(.preview)").first());
      await expect(player.board).not.toHaveAttribute("data-state", "x-to-move");
    }
    await player.expectState(["classic", "misere"].includes(id) ? /x-won|draw/ : "x-won");
    await player.press("Next round");
    await expect(page.locator(".player.x")).toContainText("You");
  });
}

for (const [name, interrupt, marks] of [
  ["Exit", (player) => player.press("Exit", "Exit Game"), 0],
  ["another game", (player) => player.open("#/pyramid?vs=easy&moves=7-1"), 2],
]) {
  test(`${name} while the computer thinks drops its answer`, async ({ player, page }) => {
    await page.addInitScript(spy);
    await player.freezeTime();
    await player.open("#/classic?vs=hard");
    const started = page.waitForEvent("worker");
    await player.play(5);
    await started;
    await interrupt(player);
    await page.waitForTimeout(500);
    await page.clock.runFor(5_000);
    await expect(player.marks).toHaveCount(marks);
    if (name === "Exit") expect(await page.evaluate(() => window.workers)).toBe(0);
    await player.open("#/");
    await expect(page.getByRole("link", { name: "Resume Classic" })).toHaveAttribute("href", /moves=5(&|$)/);
  });
}

test("the worker loads only when it is needed", async ({ player, site }) => {
  await player.open("#/classic?moves=5");
  await player.play(1);
  expect(site.requests.filter((name) => /worker|thinker/.test(name))).toEqual([]);
});

test("a move before the first tap makes no sound, then or later", async ({ player, page }) => {
  await page.addInitScript(spy);
  await player.open("#/classic?vs=random&you=o");
  await expect(player.marks).toHaveCount(1);
  await player.press("Menu");
  expect(await player.heard()).toEqual({ tones: 0, vibrations: 0 });
});

test("sound and vibration have switches that are remembered", async ({ player, page }) => {
  await page.addInitScript(spy);
  await player.open("#/classic?vs=friend");
  await player.play(5);
  expect(await player.heard()).toEqual({ tones: 1, vibrations: 1 });
  await player.press("Menu");
  await player.toggle("Sound");
  await player.press("Settings");
  await player.toggle("Vibration");
  await player.reload();
  await player.play(1);
  expect(await player.heard()).toEqual({ tones: 0, vibrations: 0 });
});

test("Perfect declines a draw that it can see a win from", async ({ player }) => {
  await player.open("#/advanced?vs=perfect&clock=off&moves=12348679-12348679-12348679-25");
  await player.press("Call it a draw");
  await expect(player.status).toHaveText("Perfect declines the draw and plays on.");
  await player.expectState("x-to-move");
});

test("a worker that dies mid-thought is noticed, and can be started again", async ({ player, page }) => {
  await player.freezeTime();
  await page.route("**/thinker.js", (route) => route.fulfill({ contentType: "text/javascript", body: "onmessage = () => close();" }), { times: 1 });
  await player.open("#/classic?vs=hard&you=o");
  await page.clock.runFor(21_000);
  await expect(player.dialog).toContainText("could not think");
  await player.press("Try again");
  await expect(player.marks).toHaveCount(1);
});

test("sound starts afresh after the page was hidden", async ({ player, page }) => {
  await page.addInitScript(() => {
    window.contexts = [];
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        window.contexts.push(this);
      }
    };
  });
  await player.open("#/classic?vs=friend");
  await player.play(1, 2);
  await expect.poll(() => page.evaluate(() => window.contexts.length)).toBe(1);
  await player.setHidden(true);
  await player.setHidden(false);
  await player.play(3, 4);
  await expect.poll(() => page.evaluate(() => window.contexts.map(({ state }) => state === "closed"))).toEqual([true, false]);
});
