// Dialogs, history and the browser's own features.

import { expect, test } from "./support.js";

test.use({ reducedMotion: "no-preference" });

async function startGame(player) {
  await player.open();
  await player.follow("Classic");
  await player.pick("Friend here");
  await player.press("Start");
  await player.play(5);
}

test("a tap outside a sheet closes it, and presses nothing beneath", async ({ player, page }) => {
  await player.open("#/classic?moves=5");
  await player.press("Menu");
  const { x, y } = await player.cell(1).boundingBox();
  await page.touchscreen.tap(x + 20, y + 20);
  await expect(player.dialog).toHaveCount(0);
  await player.expectMoves("5");
});

test("the browser's Back closes a dialog, and then leaves the game", async ({ player, page }) => {
  await startGame(player);
  for (let time = 0; time < 2; time++) {
    await player.press("Menu", "How to play");
    await page.goBack();
    await expect(player.dialog).toHaveCount(0);
    await expect(player.marks).toHaveCount(1);
  }
  await page.goBack();
  await expect(page.getByRole("heading")).toHaveText("Noughts");
});

for (const [how, goBack] of [["the browser's", ({ page }) => page.evaluate(() => history.back())], ["the header's", (player) => player.press("Back")]]) {
  test(`after a dialog has come and gone, ${how} Back still leaves in one step`, async ({ player, page }) => {
    await startGame(player);
    await player.press("Menu", "Close");
    await player.play(1);
    await goBack(player);
    await expect(page.getByRole("heading")).toHaveText("Noughts");
    await page.goForward();
    await expect(player.marks).toHaveCount(2);
  });
}

test("when the browser refuses to write the address, Exit still works and the address catches up", async ({ player, page }) => {
  await player.open("#/classic?moves=5");
  await page.evaluate(() => {
    history.replaceState = history.pushState = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await player.play(1);
  await player.press("Exit", "Exit Game");
  await expect(page.getByRole("heading")).toHaveText("Thanks for playing");
  await page.evaluate(() => delete history.replaceState);
  await player.expectAddress("#/goodbye");
});

test("the words keep up with the game after the browser has translated them", async ({ player, page }) => {
  const translate = () =>
    page.evaluate(() => {
      const [walker, nodes] = [document.createTreeWalker(document.querySelector("#app"), NodeFilter.SHOW_TEXT), []];
      while (walker.nextNode()) if (!walker.currentNode.parentElement.closest("font, [translate=no]")) nodes.push(walker.currentNode);
      for (const node of nodes) node.replaceWith(Object.assign(document.createElement("font"), { textContent: node.data }));
    });
  await player.open("#/advanced?clock=100&moves=1-4-2");
  for (const [act, words] of [[() => player.play(5), /100 seconds/], [() => player.hint(), /completes the marked line, and wins/], [() => player.play(3), /Player 1 wins/]]) {
    await translate();
    await act();
    await expect(player.status).toHaveText(words);
  }
  await expect(player.card(1)).toContainText("Winner");
  await expect(player.card(1).locator(".wins")).toHaveText("1 won");
  await expect(page.locator(".controls")).toContainText("Review");
});

test("giving up on a computer that cannot load leaves the menu under its own address", async ({ player, page }) => {
  await page.route("**/thinker.js", (route) => route.abort());
  await player.open("#/classic?vs=easy&you=o");
  await player.press("Not now");
  await expect(page.locator(".menu")).toBeVisible();
  await player.expectAddress("#/");
});

test("a board is two taps from a first visit, which asks no server about friends", async ({ player, site }) => {
  await player.open();
  await player.follow("Four in a row");
  await player.press("Start");
  await expect(player.board).toHaveClass(/inviting/);
  expect(site.requests).not.toContain("friends");
});

test("each place is one tap from the bar", async ({ player, page }) => {
  await player.open();
  for (const [tab, heading] of [["Friends", "Friends"], ["Progress", "Progress"], ["Play", "Noughts"], ["Puzzles", "Puzzles"]]) {
    await player.touch(page.getByRole("navigation").getByRole("link", { name: tab }));
    await expect(page.locator("h1")).toHaveText(heading);
  }
});
