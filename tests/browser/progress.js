// The only place where tests read or plant stored progress, so that nothing else knows where or how it is kept.

import { readFileSync } from "node:fs";

/** The text of a file in tests/fixtures. */
export const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");

/** The storage of a browser that has played a little of everything, with the settings untouched. */
export function someProgress() {
  const members = Object.entries(JSON.parse(fixture("saves-v2.json"))).filter(([name]) => !["noughts", "settings"].includes(name));
  return Object.fromEntries(members.map(([name, text]) => [`noughts.${name}`, text]));
}

/** Opens an address in a browser that has stored these entries, as `stored` gives them or as a release left them. */
export async function openWith(player, entries, address) {
  const { page } = player;
  const planting = await page.addInitScript((entries) => void (location.host && Object.assign(localStorage, entries)), entries);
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
function checkValue(text) {
  const hash = Buffer.from(text).reduce((hash, byte) => Math.imul(hash ^ byte, 16_777_619), 2_166_136_261) >>> 2;
  return [25, 20, 15, 10, 5, 0].map((shift) => "0123456789abcdefghjkmnpqrstvwxyz"[(hash >> shift) & 31]).join("");
}

/** All that is stored, by name. */
export const stored = ({ page }) => page.evaluate(() => ({ ...localStorage }));

export const erase = ({ page }) => page.evaluate(() => localStorage.clear());

/** Init scripts, each of which breaks storage in its own way. */
export const BROKEN_STORAGE = {
  blocked: () => Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } }),
  full: () => void (Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }),
};

/**
 * An init script that gives the page `readProgress()`. That promises the saved `rounds`, how many rounds the statistics
 * have `counted`, and whether anything stored `isUnreadable`.
 */
export function progressReader() {
  window.readProgress = async () => {
    const rounds = Object.entries(localStorage).filter(([name]) => name.startsWith("noughts.play.")).map(([name, text]) => {
      const fields = new URLSearchParams(text);
      return {
        name,
        game: name.split(".")[2],
        id: fields.get("round"),
        moves: fields.get("moves") ?? "",
        date: Number(fields.get("date")),
        replays: fields.get("replays"),
        isByLink: fields.get("by") === "link",
        isHelped: fields.get("helped") === "1",
        isNeverCounted: fields.get("settled") === "1",
      };
    });
    const totals = [...(localStorage.getItem("noughts.results") ?? "").matchAll(/\.\w+=(\d+)-(\d+)-(\d+)-(\d+)/g)];
    const counted = totals.flatMap((row) => row.slice(1)).reduce((sum, number) => sum + Number(number), 0);
    return { rounds, counted, isUnreadable: Object.keys(localStorage).some((name) => name.includes("aside")) };
  };
}
