// Two friends who are seldom there together: the menu, offers, and rounds that end while one is away.

import { erase } from "../progress.js";
import { expect, playOut, test, X_WINS } from "./support.js";

test("a move a day: the menu and My games say whose move it is, and one tap opens the board", { tag: "@check" }, async ({ ann, bo, meet }) => {
  const code = await meet();
  await bo.closePage();
  await ann.move(5);
  await bo.enter(code, "you");
  await ann.closePage();
  await bo.move(1);
  await bo.open("#/games");
  await expect(await bo.listed(code, "friend")).toContainText("Your friend to move");
  await expect(bo.button("Delete")).toHaveCount(0);
  await bo.closePage();

  await ann.open("#/games");
  await expect(await ann.listed(code, "you")).toContainText("Your move against Bo");
  await ann.follow("Play");
  await expect(ann.page.getByRole("navigation").getByRole("link", { name: "Friends" })).toHaveAccessibleName(/Waiting for you: 1/);
  await expect(ann.page.getByRole("link", { name: "Resume" })).toHaveCount(0);
  await ann.touch(ann.room(code, "you"));
  await ann.move(9);
  await ann.expectPosition("1o 5x 9x");
});

test("the menu asks about all its rooms in one request, which makes nobody present", async ({ ann, bo, meet }) => {
  const codes = [await meet(), await meet("#/pyramid?vs=online")];
  await ann.closePage();
  const asked = ann.page.waitForRequest("**/friends");
  await ann.open("#/");
  for (const code of codes) expect((await asked).postData()).toContain(code);
  await (await asked).response();
  await expect(ann.page.locator("[data-waits=you]")).toHaveCount(2);
  await expect(bo.card(1)).toContainText("Away");
});

test("a finished room is on the menu with its score, and offering a new game takes three taps", async ({ ann, bo, meet }) => {
  const code = await meet();
  await playOut([ann, bo], ...X_WINS);
  for (const phone of [ann, bo]) await phone.answer("Exit Game");
  await bo.closePage();
  await expect(ann.room(code, "nobody")).toContainText("Bo · 1–0");
  await ann.touch(ann.room(code));
  await ann.press("Another game", "Offer");
  await ann.press("Withdraw");
  await expect(ann.button("Withdraw")).toHaveCount(0);
  await expect(ann.page.getByRole("main")).toContainText(/1 – 0.*Classic 1–0/);

  await ann.press("Back");
  await ann.follow("Ultimate");
  await ann.pick("Friend online");
  await ann.press("Offer");
  await expect(ann.page.locator(".offer")).toContainText("You offered Ultimate");
  await ann.press("Another game");
  await ann.touch(ann.page.locator("[data-pick=four-in-a-row]"));
  await ann.pick("3 min");
  await ann.press("Offer");
  await expect(ann.page.locator(".offer")).toContainText("You offered Four in a row");
  await ann.closePage();

  await bo.enter(code, "you");
  await expect(bo.page.locator(".offer")).toContainText("offers Four in a row 3 minutes each · You start");
  await bo.press("Accept");
  await bo.move(4);
  await ann.enter(code, "you");
  await ann.expectPosition("39x");
  await expect(ann.card(1).getByRole("timer")).toHaveText("3:00");
});

test("a round that begins while its offerer is away is on their menu", async ({ ann, bo, meet }) => {
  const code = await meet();
  await playOut([ann, bo], ...X_WINS);
  await bo.answer("Next round");
  await ann.button("Accept").waitFor();
  await bo.closePage();
  await ann.answer("Accept");
  await expect(ann.board).toHaveAttribute("data-seat", "o");
  await bo.enter(code, "you");
  await bo.move(5);
  await ann.expectPosition("5x");
});

test("only the one who waits can claim, after a question, and the other learns why even after the next round has begun", async ({ ann, bo, meet, server }) => {
  await server.start("--claim-after", "1s");
  const code = await meet();
  await playOut([ann, bo], 5, 1);
  await bo.button("Claim the win").waitFor();
  await bo.closePage();
  await ann.reload();
  await expect(ann.card(2)).toContainText("Away");
  await ann.press("Menu");
  await expect(ann.page.getByText("Claim the win")).toHaveCount(0);
  await ann.press("Close");

  await ann.move(9);
  await ann.press("Claim the win");
  await expect(ann.dialog).toContainText("Bo will lose this round");
  await ann.answer("Claim the win");
  await ann.answer("Next round");
  await ann.button("Withdraw").waitFor();
  await bo.enter(code, "you");
  await expect(bo.page.getByRole("main")).toContainText("You did not move in time");
  await bo.press("Accept");
  await expect(bo.board).toHaveAttribute("data-seat", "x");
  await bo.open("#/games");
  await bo.touch(bo.page.locator("[data-past-game]", { hasText: "You did not move in time" }));
  await expect(bo.page.getByRole("main")).toContainText("You did not move in time");
});

test("a round with no moves cannot be claimed, only called off, with no result", async ({ ann, bo, server }) => {
  await server.start("--claim-after", "1s");
  const code = await ann.invite();
  await ann.closePage();
  await bo.join(code);
  await bo.press("Menu");
  await expect(bo.page.getByText("Claim the win")).toHaveCount(0);
  await bo.answer("Call off");
  await bo.dialog.getByText("Nobody wins").waitFor();
  await bo.answer("Call off");
  await expect(bo.page.getByRole("main")).toContainText("You called the round off");
  await ann.enter(code, "nobody");
  await expect(ann.page.getByRole("main")).toContainText(/0 – 0.*No result/);
});

test("a round that ended while the phone was away counts once, and is reviewed from the room", async ({ ann, bo, meet }) => {
  const code = await meet();
  await playOut([ann, bo], 1, 4, 2, 5, 9);
  await bo.expectPosition("1x 2x 4o 5o 9x");
  await ann.closePage();
  await bo.move(6);
  await bo.answer("Next round");
  await bo.button("Withdraw").waitFor();
  await ann.open("#/");
  await ann.listed(code, "you");
  for (let visit = 0; visit < 2; visit++) {
    await ann.open("#/statistics");
    await expect(ann.page.getByRole("row").last()).toHaveText("Friend00010");
    await ann.closePage();
  }
  await ann.enter(code, "you");
  await ann.press("Accept");
  await bo.move(5);
  await bo.press("Resign", "Resign this round");
  await ann.expectState("o-won");
  await ann.reload();
  await ann.touch(ann.page.locator("[data-past-game]", { hasText: "You lost" }));
  await expect(ann.page.locator("[data-ply]")).toHaveCount(6);
  await bo.answer("Next round");
  await expect(ann.page.locator(".graph")).toContainText("Bo is ready for the next round");
});

test("each offer says what it will do, and accepting one never accepts another", async ({ ann, bo, meet }) => {
  await meet();
  await ann.move(5);
  await ann.press("Take back");
  await expect(bo.status).toContainText("take back a move");
  await bo.press("Accept");
  await ann.expectPosition("");
  await playOut([ann, bo], 1, 4);
  await expect(ann.board).toHaveClass(/inviting/);
  await ann.press("Take back");
  for (const phone of [ann, bo]) await expect(phone.status).toContainText("take back 2 moves");
  await playOut([ann, bo], 2, 5, 3);

  await ann.answer("Restart Game");
  await expect(bo.dialog).toContainText("with the same sides");
  await bo.answer("Next round");
  await expect(ann.dialog).toContainText("Bo is ready for the next round");
  await ann.answer("Accept");
  await expect(bo.board).toHaveAttribute("data-seat", "x");
});

test("an offer takes no press that was already on its way", async ({ ann, bo, meet }) => {
  await meet();
  await ann.move(5);
  await bo.expectPosition("5x");
  await bo.page.evaluate(() => {
    const watcher = new MutationObserver(() => {
      const accept = [...document.querySelectorAll("button")].find((button) => button.textContent === "Accept");
      if (!accept) return;
      watcher.disconnect();
      accept.click();
    });
    watcher.observe(document.body, { childList: true, subtree: true });
  });
  await ann.press("Take back");
  await bo.press("Decline");
  await bo.move(1);
  await ann.expectPosition("1o 5x");
});

test("the clocks of a timed round are in the cards, and start once both have moved", async ({ ann, bo, meet }) => {
  await meet("#/four-in-a-row?vs=online&time=10");
  const clocks = (phone) => phone.page.locator("[data-player] [role=timer]");
  await expect(clocks(bo)).toHaveText(["10:00", "10:00"]);
  const board = await bo.board.boundingBox();
  await playOut([ann, bo], 1, 7);
  await expect(clocks(bo)).toHaveText([/^9:/, "10:00"]);
  await expect(clocks(ann)).toHaveText(["10:00", /^9:/]);
  expect(await bo.board.boundingBox()).toEqual(board);
});

test("friends and their nicknames come back after the browser has erased its storage", async ({ ann, bo, meet }) => {
  const code = await meet();
  await ann.press("Menu", "Nickname");
  await ann.page.getByRole("textbox").fill("Grandad");
  await ann.press("Done");
  await expect(ann.card(2)).toContainText("Grandad");
  await ann.open("#/settings");
  await expect(ann.page.locator("[data-copy=kept]")).toBeVisible();
  await erase(ann);
  await ann.open("#/friends");
  await expect(ann.room(code, "you")).toContainText("Your move against Grandad");
  await expect(bo.card(2)).toContainText("Bo");
});
