// How long Perfect and the review think in Chromium, in the site's own worker. An argument picks games by name.

import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { chromium } from "@playwright/test";

import { launchOptions, PHONE } from "../browser/chromium.js";
import { Player } from "../browser/player.js";
import { ROOT, serve } from "../browser/server.js";
import { summary } from "./statistics.js";

const POSITIONS = 500;
const REVIEWS = 60;
const wanted = new RegExp(process.argv[2] ?? "", "i");

/** In the page: puts questions to a new worker, as a new game would, and times each. The first includes loading it. */
async function ask(questions) {
  window.thinker?.terminate();
  let started = performance.now();
  window.thinker = new Worker(`${document.documentElement.dataset.code}/thinker.js`);
  window.thinker.postMessage(1);
  const times = [];
  for (const question of questions) {
    window.thinker.postMessage(Uint8Array.from(question));
    await new Promise((resolve, reject) => {
      // `Done` is the first kind of answer and holds nothing, so it is the byte 0.
      window.thinker.onmessage = ({ data }) => (data[0] === 0 ? resolve() : data === "failed" && reject(new Error("the worker failed")));
    });
    times.push(performance.now() - started);
    started = performance.now();
  }
  return times;
}

/** The questions that Perfect was asked in a game. */
function decisions(address) {
  const [start, moves] = address.split("&moves=");
  const actions = moves.split("-");
  const side = address.includes("you=o") ? 0 : 1;
  const turns = [...actions.keys()].filter((turn) => turn % 2 === side && actions[turn] !== "d");
  return turns.map((turn) => `perfect ${start}&moves=${actions.slice(0, turn).join("-")}`);
}

const workshop = (args, input) => execFileSync(join(ROOT, "target/release/workshop"), args, { input, encoding: "utf8" }).trim().split("\n");

const games = new Map();
for (const line of workshop(["games", "200"])) {
  const [name, address] = line.split("\t");
  if (wanted.test(name)) games.set(name, [...(games.get(name) ?? []), address]);
}

const [site, browser] = [await serve(), await chromium.launch(launchOptions)];
const page = await (await browser.newContext(PHONE)).newPage();
const player = new Player(page, site.url, true);
await player.open();
await page.waitForFunction(() => navigator.serviceWorker.controller);

let mostMemory = 0;
async function timed(questions) {
  const times = await page.evaluate(ask, workshop(["questions"], questions.join("\n")).map((bytes) => JSON.parse(bytes)));
  mostMemory = Math.max(mostMemory, await page.workers().at(-1).evaluate(() => self.memory.buffer.byteLength));
  return times;
}

for (const [name, addresses] of games) {
  const times = [];
  for (const address of addresses) if (times.length < POSITIONS) times.push(...(await timed(decisions(address))));
  console.log(`Perfect, ${name}: ${summary(times)}`);
  const reviews = [];
  for (const address of addresses.slice(0, name === "Four in a row" ? REVIEWS : 10)) reviews.push(...(await timed([`review ${address}`])));
  console.log(`Review, ${name}: ${summary(reviews)}`);
}
console.log(`Worker memory: at most ${(mostMemory / 1e6).toFixed(1)} MB`);

// A visit's first tap starts the audio system, which is the browser's cost and comes before any game.
await page.getByRole("heading").tap();
await page.evaluate(() => {
  window.longTasks = [];
  new PerformanceObserver((list) => window.longTasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" });
});
let replies = 0;
for (const game of ["classic", "advanced", "four-in-a-row", "pyramid", "five-by-five"]) {
  await player.open(`#/${game}?vs=perfect&you=o`);
  await page.locator(`[data-game=${game}]`).waitFor();
  for (; ; replies++) {
    await page.locator("[data-state]:not([data-state=x-to-move])").waitFor();
    if ((await player.board.getAttribute("data-state")) !== "o-to-move") break;
    const { x, y, width } = await page.locator("[data-move]:has(.preview)").last().boundingBox();
    await page.touchscreen.tap(x + width / 2, y + width / 2);
  }
}
console.log(`Main-thread tasks over 50 ms, in five games and ${replies} replies: [${await page.evaluate(() => window.longTasks)}]`);
await browser.close();
site.close();
