import { readFileSync } from "node:fs";

import { BROKEN_STORAGE, erase, fixture, openOwnRound, openWith, openWithSave, stored } from "./progress.js";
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
      await expect(page.locator("a.pill")).toHaveCount(menu.filter((card) => card.resume).length);
      await expect(page.locator(".card .streak")).toHaveText(menu.at(-1).streak);
      await player.open("#/statistics");
      await expect(page.locator(".summary p")).toHaveText(statistics.figures);
      const rows = statistics.games.flatMap((game) => game.rows);
      await expect(page.locator("tbody tr > *")).toHaveText(rows.flatMap((row) => row.split(" ")));
      await player.open("#/games");
      const games = [...myGames.underWay, ...myGames.finished];
      await expect(page.locator(".game .about")).toHaveText(games.map(({ standing, players, date }) => [standing, players, date].join("")));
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
    await player.open("#/classic?moves=1");
    await expect(page.getByRole("status")).toContainText("blocked or full");
    await player.press("OK");
    await player.play(4, 2, 5, 3);
    await player.expectState("x-won");
    await expect(page.getByRole("status").locator("span")).toBeEmpty();
  });
}

for (const [text, notice] of [["v=1&check=abc", "could not be read"], ["v=2&shiny", "later version"]]) {
  test(`a save that ${notice} is set aside`, async ({ player, page }) => {
    await openWithSave(player, text, "");
    await expect(page.getByRole("status")).toContainText(notice);
    await player.open("#/classic?moves=5");
    await player.play(9);
    expect(Object.values(await stored(player))).toContain(text);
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
  await expect(page.getByRole("row").last()).toHaveText("Friend10001");
});

test("an export holds everything, and imports the same after an editor has re-saved it", async ({ player, page }) => {
  await player.open("#/settings");
  await importFile(page, CURRENT);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  const saved = await stored(player);
  const download = page.waitForEvent("download");
  await player.press("Export");
  const exported = JSON.parse(readFileSync(await (await download).path(), "utf8"));
  expect(exported).toEqual(JSON.parse(CURRENT));
  const edited = `\uFEFF${JSON.stringify(exported, null, "\t").replaceAll("\n", "\r\n")}\r\n`;
  for (const encoding of ["utf8", "utf16le"]) {
    await erase(player);
    await importFile(page, Buffer.from(edited, encoding));
    await expect.poll(() => stored(player)).toEqual(saved);
  }
});

test("an import asks before it replaces progress, and a wrong file changes nothing", async ({ player, page }) => {
  await openOwnRound(player, "#/classic?moves=2");
  await player.press("Menu", "Settings");
  const saved = await stored(player);
  for (const [contents, cause] of [
    [" ".repeat(5_000_001), "5 MB"],
    [FIXTURE.slice(0, 300), "not JSON"],
    ["[1, 2]", "not a Noughts export"],
    ['{"noughts": "1"}', "empty"],
    ["null", "not a Noughts export"],
    [FIXTURE.replace('"1"', '"3"'), "later version"],
    [FIXTURE.replace("moves=7", "moves=8"), "“game.pyramid” is damaged"],
    [FIXTURE, "will replace"],
    [FIXTURE, "Your game of Classic"],
  ]) {
    await importFile(page, contents);
    await expect(page.getByRole("alert")).toContainText(cause);
    expect(await stored(player)).toEqual(saved);
  }
  await player.press("Replace them", "Close");
  await player.expectMoves("5-1");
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
