import { readFileSync } from "node:fs";

import { expect, GAMES, test } from "./support.js";

const [FIXTURE, CURRENT] = [1, 2].map((version) => readFileSync(new URL(`../fixtures/saves-v${version}.json`, import.meta.url), "utf8"));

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

test("a reload never rewinds a game, even from an address that lags", async ({ player, page }) => {
  await player.open("#/classic?moves=5-1-9");
  await page.evaluate(() => history.replaceState(history.state, "", "#/classic?vs=friend&moves=5"));
  await player.reload();
  await player.expectMoves("5-1-9");
});

test("wins with undo or a hint are counted apart", async ({ player, page }) => {
  for (const help of [null, "Hint", "Undo"]) {
    await player.open(help === "Undo" ? "#/classic?vs=easy&moves=1-4-2-5-9-7" : "#/classic?vs=easy&moves=1-4-2-5");
    if (help === "Hint") await player.hint();
    if (help === "Undo") await player.press("Undo");
    await player.play(3);
    await player.press("Exit Game");
  }
  await player.open("#/statistics");
  await expect(page.getByRole("row").last().getByRole("cell")).toHaveText(["1", "2", "0", "0", "1"]);
});

for (const [name, sabotage] of Object.entries({
  blocked: () => Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } }),
  full: () => void (Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }),
})) {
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
    await player.open();
    await page.evaluate((text) => localStorage.setItem("noughts.game.classic", text), text);
    await player.reload();
    await expect(page.getByRole("status")).toContainText(notice);
    await player.open("#/classic?moves=5");
    await player.play(9);
    expect(Object.values(await player.storage())).toContain(text);
  });
}

test("two tabs share a game, and its result counts once", async ({ player, page }) => {
  await player.open("#/classic?moves=1");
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

test("two tabs get one reply from the computer", async ({ player, page }) => {
  await player.open("#/five-by-five?vs=random");
  const other = await player.newTab("#/five-by-five?vs=random");
  await player.play(13);
  await expect(other.marks).toHaveCount(2);
  const moves = await other.moves();
  await page.waitForTimeout(3_000);
  expect([await player.moves(), await other.moves()]).toEqual([moves, moves]);
});

test("an export holds everything, and imports the same after an editor has re-saved it", async ({ player, page }) => {
  await player.open("#/settings");
  await importFile(page, CURRENT);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  const saved = await player.storage();
  const download = page.waitForEvent("download");
  await player.press("Export");
  const exported = JSON.parse(readFileSync(await (await download).path(), "utf8"));
  expect(exported).toEqual(JSON.parse(CURRENT));
  const edited = `\uFEFF${JSON.stringify(exported, null, "\t").replaceAll("\n", "\r\n")}\r\n`;
  for (const encoding of ["utf8", "utf16le"]) {
    await page.evaluate(() => localStorage.clear());
    await importFile(page, Buffer.from(edited, encoding));
    await expect.poll(() => player.storage()).toEqual(saved);
  }
});

test("an import asks before it replaces progress, and a wrong file changes nothing", async ({ player, page }) => {
  await player.open("#/classic?moves=2");
  await player.press("Menu", "Settings");
  const saved = await player.storage();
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
    expect(await player.storage()).toEqual(saved);
  }
  await player.press("Replace them", "Close");
  await player.expectMoves("5-1");
});

test("a puzzle keeps its moves across a reload", async ({ player, page }) => {
  await player.open("#/puzzle/0");
  await expect(player.status).toContainText("X to play");
  for (const move of await player.openMoves()) {
    await player.play(move);
    await expect(player.status).toHaveText(/Right|Not that one/);
    if (await player.button("Try again").isHidden()) break;
    await player.press("Try again");
  }
  const marks = await player.marks.count();
  await player.reload();
  await expect(player.status).toHaveText("Right. Now win in 1");
  await expect(page.locator("[data-mark]")).toHaveCount(marks);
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
