// How long Perfect, a hint, the reply to an answer, every move's result and a review take in Chromium, in the site's own worker.
// Arguments: a pattern for a game's name and move number, such as "once [3-7] "; the positions at each; their seed;
// a pattern for what to time, such as "hint|grade".

import { chromium } from "@playwright/test";

import { launchOptions, PHONE } from "../browser/chromium.js";
import { Player } from "../browser/player.js";
import { serve } from "../browser/server.js";
import { ask } from "./ask.js";
import { percentile, summary } from "./statistics.js";
import { workshop } from "./workshop.js";

const REVIEWS = 10;
const [count = "40", seed = "1", tasks = ""] = process.argv.slice(3);
/** What is asked, and its targets in milliseconds at p95 and at worst. */
const TASKS = [["perfect", 200, 1000], ["hint", 200, 1000], ["grade", 200, 1000], ["values", 2000, Infinity]];
/** Ultimate's own benchmark times the rest, which have other targets there. */
const ULTIMATE_TASKS = ["hint", "grade"];
const [wanted, wantedTask] = [new RegExp(process.argv[2] ?? "", "i"), new RegExp(tasks)];

/** The workshop's rows that are wanted, by the game's name. */
function byGame(...args) {
  const games = new Map();
  for (const [name, ...rest] of workshop(args).map((line) => line.split("\t"))) {
    if (wanted.test(`${name} ${rest[0]} `)) games.set(name, [...(games.get(name) ?? []), rest]);
  }
  return games;
}
const [positions, wholeGames] = [byGame("positions", count, seed), wantedTask.test("review") ? byGame("games", `${REVIEWS}`) : new Map()];

const [site, browser] = [await serve(), await chromium.launch(launchOptions)];
const page = await (await browser.newContext(PHONE)).newPage();
const player = new Player(page, site.url, true);
await player.open();
await page.waitForFunction(() => navigator.serviceWorker.controller);

let mostMemory = 0;
async function timed(task, addresses) {
  const times = [];
  for (const bytes of workshop(["questions"], addresses.map((address) => `${task} ${address}`).join("\n"))) {
    times.push(await page.evaluate(ask, { question: JSON.parse(bytes), isAfresh: true }));
  }
  mostMemory = Math.max(mostMemory, await page.workers().at(-1).evaluate(() => self.memory.buffer.byteLength));
  return times;
}

for (const [name, allRows] of positions) {
  for (const [task, usual, worst] of TASKS) {
    // A position's last move is the answer to grade, so the empty board has none.
    const rows = allRows.filter(([length]) => task !== "grade" || length > 0);
    if (!wantedTask.test(task) || rows.length === 0 || (name === "Ultimate" && !ULTIMATE_TASKS.includes(task))) continue;
    const times = await timed(task, rows.map(([, address]) => address));
    const byLength = [];
    rows.forEach(([length], index) => (byLength[length] ??= []).push(times[index]));
    const over = byLength.flatMap((some, length) => (percentile(some, 0.95) > usual || Math.max(...some) > worst ? [length] : []));
    console.log(`${name}, ${task}: ${summary(times)}; over target after ${over.join(", ") || "no number of"} moves`);
    console.log(`  p95 after each number of moves: ${byLength.flatMap((some, length) => `${length}:${percentile(some, 0.95).toFixed(0)}`).join(" ")}`);
  }
  if (wholeGames.has(name)) console.log(`${name}, review: ${summary(await timed("review", wholeGames.get(name).flat()))}`);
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
