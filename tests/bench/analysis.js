// How long the analysis board takes, in Chromium, to show every column's exact score in Four in a row.
// Arguments: the rounds to take positions from; their seed; the fewest plies to time; the most seconds to wait for one.
// Positions before the sixth ply are taken from the first few rounds only, since many of them use up the wait.

import { chromium } from "@playwright/test";

import { launchOptions, PHONE } from "../browser/chromium.js";
import { serve } from "../browser/server.js";
import { percentile, summary } from "./statistics.js";
import { workshop } from "./workshop.js";

const [count, seed, fewest, patience] = [20, 1, 2, 15].map((usual, index) => Number(process.argv[2 + index] ?? usual));
/** The target holds from this many plies. */
const FROM = 6;
const EARLY_ROUNDS = 3;

/** In the page: opens the board, which starts a new worker, and times every column's result and then its score. */
function time({ moves, patience }) {
  const started = performance.now();
  let results = Infinity;
  location.hash = `#/four-in-a-row/analyse?moves=${moves}`;
  return new Promise((resolve) => {
    const finish = (scores) => {
      watcher.disconnect();
      clearTimeout(timer);
      resolve({ results, scores });
    };
    const watcher = new MutationObserver(() => {
      const board = document.querySelector(`[data-moves="${moves}"]`);
      const values = [...(board?.querySelectorAll(".value") ?? [])];
      if (!board || values.length < board.querySelectorAll(".cell.open").length) return;
      results = Math.min(results, performance.now() - started);
      if (values.every((value) => /[=\d]/.test(value.textContent))) finish(performance.now() - started);
    });
    const timer = setTimeout(finish, patience * 1000, Infinity);
    watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
}

const [site, browser] = [await serve(), await chromium.launch(launchOptions)];
const page = await (await browser.newContext(PHONE)).newPage();
await page.goto(site.url);
await page.waitForFunction(() => navigator.serviceWorker.controller);

const [byLength, seen] = [[], new Set()];
for (const [index, round] of workshop(["rounds", `${count}`, `${seed}`]).map((line) => line.split("-")).entries()) {
  for (let length = index < EARLY_ROUNDS ? fewest : Math.max(fewest, FROM); length < round.length; length++) {
    const moves = round.slice(0, length).join("-");
    if (!seen.has(moves)) (byLength[length] ??= []).push(await page.evaluate(time, { moves, patience }));
    seen.add(moves);
  }
}
await browser.close();
site.close();

console.log("| Plies | Positions | Every result, p95 | Every score, median | p95 | Worst |\n|---|---|---|---|---|---|");
byLength.forEach((rows, length) => {
  const [results, scores] = [rows.map((row) => row.results), rows.map((row) => row.scores)];
  const cells = [percentile(results, 0.95), percentile(scores, 0.5), percentile(scores, 0.95), Math.max(...scores)];
  console.log(`| ${length} | ${rows.length} | ${cells.map((cell) => (cell === Infinity ? `over ${patience} s` : cell.toFixed(0))).join(" | ")} |`);
});
console.log(`From ${FROM} plies, every column's exact score: ${summary(byLength.slice(FROM).flat().map((row) => row.scores))}`);
