import { readFileSync, truncateSync, writeFileSync } from "node:fs";

import { chromium } from "@playwright/test";

import { launchOptions } from "./chromium.js";
import { Player } from "./player.js";
import { BROKEN_STORAGE, erase, fixture, openOwnRound, openWith, openWithSave, progress, stored } from "./progress.js";
import { expect, GAMES, test } from "./support.js";

const [FIXTURE, CURRENT] = [1, 2].map((version) => fixture(`saves-v${version}.json`));

function importFile(page, contents) {
  return page.getByLabel("Import").setInputFiles({ name: "noughts.json", mimeType: "application/json", buffer: Buffer.from(contents) });
}

test("every game resumes after its tab is killed, with its history", async ({ player, page }) => {
  for (const { id, moves } of GAMES) {
    await player.open(`#/${id}?vs=friend`);
    await player.play(...moves.slice(0, 3));
    await player.press("Undo");
  }
  const later = await player.newTab("#/");
  await page.close({ runBeforeUnload: false });
  for (const { name, moves } of GAMES) {
    await later.follow(`Resume ${name}`);
    await later.press("Menu", "Redo");
    await later.expectMoves(moves.slice(0, 3).join("-"));
    await later.press("Back");
  }
});

test("a killed browser keeps every move that it showed", async ({ site }, testInfo) => {
  const start = async (address) => {
    const context = await chromium.launchPersistentContext(testInfo.outputPath("profile"), launchOptions);
    const player = new Player(context.pages()[0], site.url);
    await player.open(address);
    return [context, player];
  };
  const [doomed, player] = await start("#/five-by-five?vs=friend");
  const { processInfo } = await (await doomed.browser().newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const moves = [13, 8, 7, 9, 12, 10, 19, 1, 14, 6, 17, 20, 2, 3];
  await player.play(...moves);
  await expect(player.marks).toHaveCount(moves.length);
  // No hand is quicker than the disk, but a test can be.
  await stored(player);
  process.kill(processInfo.find(({ type }) => type === "browser").id, "SIGKILL");
  await doomed.close();

  const [context, later] = await start("#/");
  await later.follow("Resume 5 x 5");
  await later.expectMoves(moves.join("-"));
  await context.close();
});

test.describe("storage that a release left", () => {
  test.use({ timezoneId: "UTC" });

  for (const [name, language] of [["storage-v2", "de"], ["storage-v1-v2", "en"]]) {
    test(`${name} shows the figures that it showed then`, async ({ player, page }) => {
      const { shownAt, menu, myGames, statistics } = JSON.parse(fixture(`${name}.shown.json`));
      await page.clock.setFixedTime(shownAt);
      await openWith(player, JSON.parse(fixture(`${name}.json`)), "#/settings");
      await expect(page.locator("html")).toHaveAttribute("lang", language);
      // The figures were written down in English.
      await player.press("English");
      await expect(page.locator("h1")).toHaveText("Settings");
      await player.open("#/");
      await expect(page.locator(".card .stars")).toHaveText(menu.slice(0, -1).map((card) => card.stars));
      // What the release listed as a live game to resume is now a room.
      const isRoom = ({ address }) => address.startsWith("#/live/");
      const rooms = myGames.underWay.filter(isRoom);
      await expect(page.locator("[data-room]")).toHaveText(rooms.map(({ standing }) => new RegExp(standing)));
      await expect(page.locator("a.pill")).toHaveCount(new Set(myGames.underWay.filter((game) => !isRoom(game)).map(({ address }) => address.split("?")[0])).size);
      await expect(page.locator(".card .streak")).toHaveText(menu.at(-1).streak.replace("?", ""));
      await player.open("#/statistics");
      const [played, stars, streak, best] = statistics.figures;
      await expect(page.locator(".figure")).toContainText([played, stars.replace("★ ", "")]);
      await expect(page.locator(".daily small")).toHaveText(`Streak: ${streak.replace(" in a row", "")} · ${best.replace("Daily puzzle ", "")}`);
      const rows = statistics.games.flatMap((game) => game.rows);
      await expect(page.locator("tbody tr > *")).toHaveText(rows.flatMap((row) => row.split(" ")));
      await player.open("#/games");
      await expect(page.locator("[data-room]")).toHaveCount(rooms.length);
      const games = [...myGames.underWay.filter((game) => !isRoom(game)), ...myGames.finished];
      const about = ({ standing, players, date }) => [standing, players, date].join("");
      // The release did not say who had resigned.
      const listed = async () => (await page.locator(".game .about").allTextContents()).map((text) => text.replace("Bo resigned.", ""));
      // The latest comes first. Games of version 1 have no date, and so no order among themselves.
      await expect.poll(async () => (await listed()).filter((text) => /\d{4}$/.test(text))).toEqual(games.filter((game) => game.date).map(about));
      expect((await listed()).sort()).toEqual(games.map(about).sort());
    });
  }
});

test("a reload never rewinds a game, even from an address that lags", async ({ player, page }) => {
  await openOwnRound(player, "#/classic?moves=5-1-9");
  await page.evaluate(() => history.replaceState(history.state, "", location.hash.replace("5-1-9", "5")));
  await player.reload();
  await player.expectMoves("5-1-9");
});

for (const [name, sabotage] of Object.entries(BROKEN_STORAGE)) {
  test(`play goes on, with one notice, when storage is ${name}`, async ({ player, page }) => {
    await page.addInitScript(sabotage);
    await player.open("#/classic?vs=friend");
    await player.play(1);
    await expect(page.getByRole("status")).toContainText("blocked or full");
    await player.press("OK");
    await player.play(4, 2, 5, 3);
    await player.expectState("x-won");
    await expect(page.getByRole("status").locator("span")).toBeEmpty();
  });
}

for (const [text, notice] of [["v=1&check=abc", "could not be read"], ["v=4&shiny", "later version"]]) {
  test(`a save that ${notice} is set aside`, async ({ player, page }) => {
    await openWithSave(player, text, "");
    await expect(page.getByRole("status")).toContainText(notice);
    await player.open("#/classic?vs=friend");
    await player.play(9);
    expect(Object.values((await stored(player)).entries)).toContain(text);
  });
}

test("two tabs share a game, and its result counts once", async ({ player, page }) => {
  await openOwnRound(player, "#/classic?moves=1");
  const other = await player.newTab("#/classic?moves=1");
  for (const [mover, watcher, move, marks] of [[other, player, 4, 2], [player, other, 2, 3], [other, player, 5, 4], [player, other, 3, 5]]) {
    await mover.play(move);
    await expect(watcher.marks).toHaveCount(marks);
  }
  await expect(other.dialog).toContainText("X wins");
  await other.reload();
  await player.open("#/statistics");
  await expect(page.locator("[data-together]")).toHaveAttribute("data-together", "1");
});

test("two tabs that finish their games at the same moment are both counted", async ({ player, page }) => {
  await player.open("#/classic?vs=friend");
  const tabs = [player, await player.newTab("#/classic?vs=friend")];
  for (const tab of tabs) await tab.play(1, 4, 2, 5);
  await Promise.all(tabs.map((tab) => tab.page.keyboard.press("3")));
  for (const tab of tabs) await tab.expectState("x-won");
  await player.open("#/statistics");
  await expect(page.locator("[data-together]")).toHaveAttribute("data-together", "2");
  await player.reload();
  await expect(page.locator("[data-together]")).toHaveAttribute("data-together", "2");
});

test("an export holds everything, and imports the same after an editor has re-saved it", async ({ player, page }) => {
  const exportFile = async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), player.press("Export")]);
    return JSON.parse(readFileSync(await download.path(), "utf8"));
  };
  const importAfresh = async (contents) => {
    await erase(player);
    await player.open("#/settings");
    await importFile(page, contents);
    await expect(page.getByRole("main")).toContainText("Imported. New games");
    await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
    return (await stored(player)).records;
  };
  const [saved, exported] = [await importAfresh(CURRENT), await exportFile()];
  const edited = `\uFEFF${JSON.stringify(exported, null, "\t").replaceAll("\n", "\r\n")}\r\n`;
  for (const encoding of ["utf8", "utf16le"]) {
    expect(await importAfresh(Buffer.from(edited, encoding))).toEqual(saved);
    expect(await exportFile()).toEqual(exported);
  }
});

test("a wrong file changes nothing, and a right one only adds", async ({ player, page }, testInfo) => {
  await openOwnRound(player, "#/classic?moves=2");
  await player.press("Menu", "Settings");
  const saved = await stored(player);
  const huge = testInfo.outputPath("huge.json");
  writeFileSync(huge, FIXTURE);
  truncateSync(huge, 200_000_001);
  await page.getByLabel("Import").setInputFiles(huge);
  await expect(page.getByRole("alert")).toContainText("200 MB");
  for (const [contents, cause] of [
    [FIXTURE.slice(0, 300), "not JSON"],
    ["[1, 2]", "not a Noughts export"],
    ['{"noughts": "1"}', "empty"],
    ["null", "not a Noughts export"],
    [FIXTURE.replace('"1"', '"4"'), "later version"],
    [FIXTURE.replace("moves=7", "moves=8"), "“game.pyramid” is damaged"],
    [JSON.stringify({ ...JSON.parse(CURRENT), "fact.1": "3 000000 round 0 kjq6" }), "“fact.1” is damaged"],
  ]) {
    await importFile(page, contents);
    await expect(page.getByRole("alert")).toContainText(cause);
    expect(await stored(player)).toEqual(saved);
  }
  for (const report of ["Imported. New games", "not here already"]) {
    await importFile(page, FIXTURE);
    await expect(player.dialog).toContainText(report);
  }
  await player.press("Close");
  await player.expectMoves("2");
  const classic = (await progress(player)).rounds.filter(({ game }) => game === "classic");
  expect(classic.flatMap(({ moves }) => moves).sort()).toEqual(["2", "5-1"]);
});

test("the browser's bars follow the chosen theme", async ({ player, page }) => {
  const colours = () => page.locator("[name=theme-color]").evaluateAll((tags) => tags.filter((tag) => matchMedia(tag.media).matches).map((tag) => tag.content));
  await player.open("#/settings");
  await player.pick("Dark");
  await player.reload();
  expect(await colours()).toEqual(["#14161f"]);
  await player.pick("System");
  expect(await colours()).toEqual(["#f4efe6"]);
});
