// The only place where tests read or plant stored progress, so that nothing else knows where or how it is kept.

import { readFileSync } from "node:fs";

/** The text of a file in tests/fixtures. */
export const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");

/** The storage of a browser that has played a little of everything, with the settings untouched. */
export function someProgress() {
  const members = Object.entries(JSON.parse(fixture("saves-v2.json"))).filter(([name]) => !["noughts", "settings"].includes(name));
  return Object.fromEntries(members.map(([name, text]) => [`noughts.${name}`, text]));
}

/** Opens an address in a browser that has these entries in `localStorage`, as a release left them. */
export const openWith = (player, entries, address) => openAfter(player, (entries) => void (location.host && Object.assign(localStorage, entries)), entries, address);

/** Opens an address in a new browser that holds what `stored` gave for another. */
export const openAsClone = (player, storage, address) => openAfter(player, plant, storage, address);

function plant({ entries, records }) {
  if (!location.host) return;
  Object.assign(localStorage, entries);
  indexedDB.open("noughts").onupgradeneeded = ({ target }) => {
    const store = target.result.createObjectStore("progress");
    for (const [key, value] of Object.entries(records)) store.put(value, key);
  };
}

async function openAfter(player, script, argument, address) {
  const { page } = player;
  const planting = await page.addInitScript(script, argument);
  if (page.url() !== "about:blank") await page.goto("about:blank");
  await player.open(address);
  await planting.dispose();
}

/** Opens a position as an unfinished round of this device's own, so that it is saved, counted and can earn a star. */
export function openOwnRound(player, address) {
  const [, game, query] = /^#\/([\w-]+)\?(.*)/.exec(address);
  const setup = query.includes("vs=") ? query : `vs=friend&${query}`;
  const fields = `${setup}&round=0wnr0vnd&date=0&name1=&name2=&settled=0&undone=&left=10000&helped=0&timesup=0`;
  return openWith(player, { [`noughts.play.${game}`]: `v=2&check=${checkValue(fields)}&${fields}` }, address);
}

/** Opens an address in a browser whose saved game of Classic is this text. */
export const openWithSave = (player, text, address) => openWith(player, { "noughts.game.classic": text }, address);

/** A script for browsers that WebDriver drives. */
export const DAMAGE_A_SAVE = "localStorage.setItem('noughts.play.pyramid', 'cut sho')";

/** As docs/formats.md defines it. */
export function checkValue(text) {
  const hash = Buffer.from(text).reduce((hash, byte) => Math.imul(hash ^ byte, 16_777_619), 2_166_136_261) >>> 2;
  return [25, 20, 15, 10, 5, 0].map((shift) => "0123456789abcdefghjkmnpqrstvwxyz"[(hash >> shift) & 31]).join("");
}

/** Runs in a page. The read waits for every write that the page has begun, and makes no database where there is none. */
async function readStorage() {
  const result = (request) => new Promise((resolve) => (request.onsuccess = request.onerror = () => resolve(request.result)));
  const opening = indexedDB.open("noughts");
  opening.onupgradeneeded = () => opening.transaction.abort();
  const database = await result(opening);
  const store = database?.transaction("progress").objectStore("progress");
  const [keys, values] = store ? await Promise.all([store.getAllKeys(), store.getAll()].map(result)) : [[], []];
  database?.close();
  // Playwright is slow to carry anything but text.
  return JSON.stringify({ entries: { ...localStorage }, records: Object.fromEntries(keys.map((key, index) => [key, values[index]])) });
}

/** All that is stored: the `entries` of `localStorage` and the `records` of the database, each by name. */
export const stored = async ({ page }) => JSON.parse(await page.evaluate(readStorage));

/** The saved `rounds`, and whether anything stored `isUnreadable`. */
export async function progress(player) {
  const { entries, records } = await stored(player);
  const rounds = Object.values(records).map((value) => value.split(" ")).filter((words) => words[3] === "round").map(readRound);
  return { rounds, isUnreadable: Object.keys(entries).some((name) => name.includes("aside")) };
}

/** A round's record, as docs/formats.md describes it. It has `moves` for its ending and for each of its open lines. */
function readRound(words) {
  const states = words.filter((word) => word.includes("&game=")).map((text) => new URLSearchParams(text));
  const [, , , , , id, , part, revision, , , fate] = words;
  return {
    id: states[0]?.get("round") ?? id,
    game: states[0]?.get("game"),
    room: states[0]?.get("room"),
    moves: states.map((fields) => fields.get("played") ?? ""),
    isCounted: part === "ended" && revision !== "0" && fate !== "-",
    isDeleted: words.includes("deleted"),
  };
}

/** Runs in a page of the site's, and erases what scripts have stored, as Safari does. Cookies stay. */
export function eraseStorage() {
  localStorage.clear();
  sessionStorage.clear();
  return new Promise((resolve) => (indexedDB.deleteDatabase("noughts").onsuccess = () => resolve(true)));
}

/** Erases the storage while the game is closed. */
export async function erase({ page, url }) {
  await page.goto(`${url}sw.js`);
  await page.evaluate(eraseStorage);
}

/** Init scripts, each of which breaks storage in its own way. */
export const BROKEN_STORAGE = {
  blocked: () => {
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
    IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError"); };
  },
  full: () => {
    const { setItem } = Storage.prototype;
    // A tab's `sessionStorage` has an allowance of its own.
    Storage.prototype.setItem = function (name, text) {
      if (this === localStorage) throw new DOMException("", "QuotaExceededError");
      setItem.call(this, name, text);
    };
    // A full database takes each request, and then gives up the transaction. Adding one key twice has the same effect.
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      this.add("", "full");
      this.add("", "full");
      return put.call(this, value, key);
    };
  },
};
