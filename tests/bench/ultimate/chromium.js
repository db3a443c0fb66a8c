// Ultimate's search in Chromium beside the same search natively, with the coach's times and the worker's memory.
// The argument is how many games to take positions from. Exits with 1 if a target is missed.

import { chromium } from "@playwright/test";

import { launchOptions, PHONE } from "../../browser/chromium.js";
import { serve } from "../../browser/server.js";
import { ask } from "../ask.js";
import { percentile, summary } from "../statistics.js";
import { workshop } from "../workshop.js";

const [games = "6"] = process.argv.slice(2);

const [site, browser] = [await serve(), await chromium.launch(launchOptions)];
const page = await (await browser.newContext(PHONE)).newPage();
await page.goto(site.url);
await page.waitForFunction(() => navigator.serviceWorker.controller);
const timed = (task, address) => page.evaluate(ask, { question: JSON.parse(workshop(["questions"], `${task} ${address}`)[0]) });

/** A search of the empty board comes first, so that the question starts with no tree. */
async function timedAfresh(task, address) {
  await timed("easy", "#/ultimate?vs=easy");
  return timed(task, address);
}

const times = { native: [], perfect: [], hint: [], values: [], review: [] };
// A game at a time, so that a busy moment slows both sides.
for (let seed = 1; seed <= games; seed++) {
  for (const [task, address, native] of workshop(["ultimate", "timings", `${seed}`]).map((line) => line.split("\t"))) {
    if (native) times.native.push(Number(native));
    for (const asked of native ? [task, "hint", "values"] : [task]) times[asked].push(await timedAfresh(asked, address));
  }
}
const megabytes = (await page.workers().at(-1).evaluate(() => self.memory.buffer.byteLength)) / 1e6;
await browser.close();
site.close();

const share = percentile(times.native.map((native, index) => native / times.perfect[index]), 0.5);
console.log(`Expert's move, natively: ${summary(times.native)}`);
console.log(`Expert's move, in Chromium: ${summary(times.perfect)}`);
console.log(`Chromium has ${(100 * share).toFixed(0)}% of native speed (target 50%)`);
for (const task of ["hint", "values", "review"]) console.log(`${task}: ${summary(times[task])}`);
console.log(`Worker memory: ${megabytes.toFixed(1)} MB (limit 64)`);
if (share < 0.5 || megabytes > 64 || Math.max(...times.review) > 10_000) process.exitCode = 1;
