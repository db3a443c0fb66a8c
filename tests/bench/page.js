// Start-up on a slow phone, tap latency, and memory over many games.

import { join } from "node:path";

import { chromium } from "@playwright/test";

import { launchOptions, PHONE } from "../browser/chromium.js";
import { Player } from "../browser/player.js";
import { DIST, ROOT, serve } from "../browser/server.js";
import { GAMES } from "../browser/support.js";
import { slowNetwork, tapLatency } from "./phone.js";
import { summary } from "./statistics.js";

/** Advanced returns to the same position after these moves. */
const LAP = [1, 2, 3, 4, 8, 6, 7, 9];
/** An argument picks measurements by name. */
const wanted = new RegExp(process.argv[2] ?? "", "i");

const [site, browser] = [await serve(), await chromium.launch(launchOptions)];
site.brotli = true;

/** Runs a measurement on a first visit, with the processor slowed by `rate`. */
async function visit(rate, measure, serviceWorkers = "block") {
  const context = await browser.newContext({ ...PHONE, serviceWorkers });
  const page = await context.newPage();
  const devtools = await context.newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate });
  const result = await measure(new Player(page, site.url, true), page, devtools);
  await context.close();
  return result;
}

async function startUp(address, selector, player, page, devtools) {
  await slowNetwork(devtools);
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

/** The same on a later visit, when the service worker has the site. */
async function returnVisit(address, selector, player, page, devtools) {
  await player.open();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.goto("about:blank");
  return startUp(address, selector, player, page, devtools);
}

async function memory(player, page, devtools) {
  await page.clock.install();
  await player.open("#/classic?vs=friend");
  for (let games = 100; games <= 500; games += 100) {
    for (let game = 0; game < 100; game++) {
      await page.keyboard.type("14253");
      await page.clock.runFor(800);
      await player.dialog.waitFor();
      await page.clock.runFor(700);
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
for (const [what, measure, address, selector] of [
  ["Playable board", startUp, "#/classic?vs=friend", "[data-move]"],
  ["Live menu", startUp, "", "[data-phase=running]"],
  ["Playable board, return visit", returnVisit, "#/classic?vs=friend", "[data-move]"],
].filter(([what]) => wanted.test(what))) {
  const runs = [];
  for (let run = 0; run < 7; run++) runs.push(await visit(4, (...parts) => measure(address, selector, ...parts), measure === startUp ? "block" : "allow"));
  console.log(`${what}: ${summary(runs.map((run) => run.ready))}; layout shift ${Math.max(...runs.map((run) => run.shift))}`);
}
for (const [what, address, taps] of [
  ...GAMES.map(({ id, name, moves }) => [`Tap, ${name}`, `#/${id}?vs=friend`, moves]),
  ["Tap, Advanced from move 1,000", `#/advanced?moves=${LAP.join("").repeat(125)}`, LAP],
].filter(([what]) => wanted.test(what))) {
  console.log(`${what}: ${summary(await visit(4, (...parts) => tapLatency(address, taps, ...parts)))}`);
}
if (wanted.test("Tap, bare page")) {
  Object.assign(site, { folder: join(ROOT, "tests/bench/bare"), brotli: false });
  console.log(`Tap, bare page: ${summary(await visit(4, (...parts) => tapLatency("", GAMES[0].moves, ...parts)))}`);
  Object.assign(site, { folder: DIST, brotli: true });
}
if (wanted.test("memory")) await visit(1, memory);
await browser.close();
site.close();
