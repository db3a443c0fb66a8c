// Start-up on a slow phone, tap latency, and memory over many games.

import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "@playwright/test";

import { launchOptions, PHONE } from "../browser/chromium.js";
import { Player } from "../browser/player.js";
import { serve } from "../browser/server.js";
import { summary } from "./statistics.js";

/** Advanced returns to the same position after these moves. */
const LAP = "12348679";

const [site, browser] = [await serve(), await chromium.launch(launchOptions)];
site.brotli = true;

/** Runs a measurement on a first visit, with the processor slowed by `rate`. */
async function visit(rate, measure) {
  const context = await browser.newContext({ ...PHONE, serviceWorkers: "block" });
  const page = await context.newPage();
  const devtools = await context.newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate });
  const result = await measure(new Player(page, site.url, true), page, devtools);
  await context.close();
  return result;
}

async function startUp(address, selector, player, page, devtools) {
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 90_000 });
  await page.addInitScript((selector) => {
    window.shift = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((entry) => (window.shift += entry.value))).observe({ type: "layout-shift" });
    window.ready = new Promise((resolve) => {
      const look = () => (document.querySelector(selector) ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look));
      look();
    });
  }, selector);
  await page.goto(player.url + address, { waitUntil: "commit" });
  return page.evaluate(async () => ({ ready: await window.ready, shift: window.shift }));
}

/** From the finger lifting to the end of the frame that holds the mark, and of the frame in which the turn has passed. */
async function tapLatency(address, taps, player, page) {
  await player.open(address);
  await page.evaluate(() => {
    window.latencies = { mark: [], screen: [] };
    addEventListener("pointerup", ({ timeStamp, target }) => {
      const [slot, board] = [target.closest("[data-move]"), target.closest("[data-state]")];
      const time = (list, read, before = read()) => {
        const look = () => (read() === before ? requestAnimationFrame(look) : setTimeout(() => list.push(performance.now() - timeStamp)));
        requestAnimationFrame(look);
      };
      time(window.latencies.mark, () => slot.querySelectorAll("[data-mark]").length);
      time(window.latencies.screen, () => board.dataset.state);
    });
  });
  // Bare touches, since a locator's tap runs its own checks in the page, on the slowed processor.
  const boxes = await Promise.all([1, 2, 3, 4, 5, 6, 7, 8, 9].map((cell) => player.cell(cell).boundingBox()));
  for (const move of taps) {
    const { x, y, width } = boxes[move - 1];
    await page.touchscreen.tap(x + width / 2, y + width / 2);
    await sleep(500);
  }
  return page.evaluate(() => window.latencies);
}

async function memory(player, page, devtools) {
  await page.clock.install();
  await player.open("#/classic?vs=friend");
  for (let games = 100; games <= 500; games += 100) {
    for (let game = 0; game < 100; game++) {
      await page.keyboard.type("14253");
      await page.clock.runFor(800);
      await player.dialog.waitFor();
      await page.keyboard.press("Enter");
    }
    await devtools.send("HeapProfiler.collectGarbage");
    const [{ usedSize }, { nodes, jsEventListeners }] = [await devtools.send("Runtime.getHeapUsage"), await devtools.send("Memory.getDOMCounters")];
    const wasm = await page.evaluate(async () => (await (await import(`./${document.documentElement.dataset.code}/page.js`)).default()).memory.buffer.byteLength);
    console.log(`After ${games} games: wasm ${wasm / 1024} KiB, JS heap ${(usedSize / 1024).toFixed(0)} KiB, ${nodes} nodes, ${jsEventListeners} listeners`);
  }
}

// The server compresses each file on its first request.
await visit(1, (player) => player.open());
for (const [what, address, selector] of [["Playable board", "#/classic?vs=friend", "[data-move]"], ["Live menu", "", "[data-phase=running]"]]) {
  const runs = [];
  for (let run = 0; run < 7; run++) runs.push(await visit(4, (...parts) => startUp(address, selector, ...parts)));
  console.log(`${what}: ${summary(runs.map((run) => run.ready))}; layout shift ${Math.max(...runs.map((run) => run.shift))}`);
}
for (const [what, address, taps] of [
  ["Advanced", "#/advanced?vs=friend", LAP.repeat(12)],
  ["Advanced from move 1,000", `#/advanced?moves=${LAP.repeat(125)}`, LAP.repeat(12)],
  ["Four in a row", "#/four-in-a-row?vs=friend", "121212343434565656212121434343656565"],
]) {
  const { mark, screen } = await visit(4, (...parts) => tapLatency(address, taps, ...parts));
  console.log(`${what}, tap to mark: ${summary(mark)}\n${what}, tap to whole screen: ${summary(screen)}`);
}
await visit(1, memory);
await browser.close();
site.close();
