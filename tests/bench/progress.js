// The page with a long history beside the same page with none, and what the copy on the real server costs.

import { join } from "node:path";

import { chromium } from "@playwright/test";

import { launchOptions, PHONE } from "../browser/chromium.js";
import { Server } from "../browser/live/programs.js";
import { Player } from "../browser/player.js";
import { checkValue } from "../browser/progress.js";
import { ROOT } from "../browser/server.js";
import { GAMES } from "../browser/support.js";
import { slowNetwork, tapLatency } from "./phone.js";
import { summary } from "./statistics.js";

const RUNS = 9;
const DIGITS = "0123456789abcdefghjkmnpqrstvwxyz";

const server = Object.assign(new Server(), { program: join(ROOT, "target/release/noughts-server") });
await server.start();
const browser = await chromium.launch(launchOptions);

/** An export file of that many finished rounds, from every game in turn. */
function history(rounds) {
  const fact = (_, index) => {
    const { id: game, moves } = GAMES[index % GAMES.length];
    const id = Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => DIGITS[byte % 32]).join("");
    const date = 1_700_000_000 + 977 * index;
    const text = `vs=easy&round=${id}&game=${game}&date=${date}&played=${moves.join("-")}&result=x&name1=Ann`;
    const body = `round 0 ${id} 0 ended ${moves.length + 1} ${date} ${game}.easy won ${text}`;
    return [`fact.${index}`, `3 ${checkValue(body)} ${body}`];
  };
  return JSON.stringify({ noughts: "3", ...Object.fromEntries(Array.from({ length: rounds }, fact)) });
}

/** A phone that has imported that many rounds, and whose copy on the server has them all. */
async function phoneWith(rounds) {
  const page = await (await browser.newContext(PHONE)).newPage();
  page.setDefaultTimeout(120_000);
  const [player, devtools] = [new Player(page, server.url, true), await page.context().newCDPSession(page)];
  await player.open("#/settings");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  if (rounds > 0) {
    await page.locator("[type=file]").setInputFiles({ name: "noughts.json", mimeType: "application/json", buffer: Buffer.from(history(rounds)) });
    await page.locator("[data-copy=kept]").waitFor();
    while (await page.waitForRequest(/copy$/, { timeout: 3000 }).catch(() => false));
    await page.evaluate(writesDone);
  }
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  return { player, page, devtools };
}

/** In the page: a read waits for every write that came before it. */
function writesDone() {
  return new Promise((resolve) => {
    indexedDB.open("noughts").onsuccess = ({ target: { result: database } }) => {
      database.transaction("progress").objectStore("progress").count().onsuccess = () => resolve(database.close());
    };
  });
}

/** In the page: the time at the end of the first frame in which the selector matches, with that text if one is given. */
function shownAt([selector, text = ""]) {
  return new Promise((resolve) => {
    const look = () => (document.querySelector(selector)?.textContent.includes(text) ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look));
    requestAnimationFrame(look);
  });
}

/** From a return visit's start until each of these shows. */
async function visit({ page, player }, address, ...sights) {
  await page.goto("about:blank");
  const watching = await page.addInitScript(`window.times = Promise.all(${JSON.stringify(sights)}.map(${shownAt}))`);
  await page.goto(player.url + address);
  await watching.dispose();
  return page.evaluate(() => window.times);
}

/** From following a link on one screen until the next shows. */
async function follow({ page, player }, from, address, selector) {
  await player.open(from);
  await page.waitForTimeout(500);
  return page.evaluate(`(async () => {
    const start = performance.now();
    document.querySelector('a[href="${address}"]').click();
    return (await (${shownAt})([${JSON.stringify(selector)}])) - start;
  })()`);
}

async function repeat(measure) {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await measure());
  return summary(times);
}

/** The bytes of every request's body, from the first move of a round until the copy has it. */
async function bytesForOneRound({ page, player }) {
  await player.open("#/classic?vs=friend");
  await page.waitForTimeout(3000);
  let bytes = 0;
  page.on("request", (request) => (bytes += request.postDataBuffer()?.length ?? 0));
  await page.keyboard.type("14253", { delay: 100 });
  await page.waitForTimeout(4000);
  return bytes;
}

async function restore(phone) {
  await phone.page.goto("about:blank");
  await phone.devtools.send("Storage.clearDataForOrigin", { origin: new URL(server.url).origin, storageTypes: "local_storage,indexeddb" });
  const [started, restored] = await visit(phone, "#/statistics", ["[data-phase=running]"], [".figure", "2,000"]);
  await phone.page.evaluate(writesDone);
  return restored - started;
}

for (const rounds of [0, 20_000]) {
  const phone = await phoneWith(rounds);
  const menu = async () => (await visit(phone, "#/", ["[data-phase=running] .menu"]))[0];
  const board = async () => (await visit(phone, "#/classic?vs=friend", ["[data-move]"]))[0];
  console.log(`${rounds} rounds, the menu: ${await repeat(menu)}`);
  console.log(`${rounds} rounds, straight to a board: ${await repeat(board)}`);
  if (rounds > 0) {
    console.log(`${rounds} rounds, My games: ${await repeat(() => follow(phone, "#/statistics", "#/games", "[data-past-game]"))}`);
    console.log(`${rounds} rounds, Statistics: ${await repeat(() => follow(phone, "#/", "#/statistics", "table"))}`);
  }
  await phone.page.goto("about:blank");
  console.log(`${rounds} rounds, a tap: ${summary(await tapLatency("#/classic?vs=friend", GAMES[0].moves, phone.player, phone.page))}`);
  await phone.page.goto("about:blank");
  if (rounds > 0) console.log(`${rounds} rounds, sent after one more: ${await bytesForOneRound(phone)} bytes`);
  await phone.page.context().close();
}
console.log(`20 rounds, sent after one more: ${await bytesForOneRound(await phoneWith(20))} bytes`);

const erased = await phoneWith(2000);
await slowNetwork(erased.devtools);
console.log(`Restoring 2000 rounds, from the app's start: ${await repeat(() => restore(erased))}`);

await browser.close();
await server.close();
