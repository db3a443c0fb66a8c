// The ways in which live games break.

import { spy } from "../player.js";
import { openAsClone, stored } from "../progress.js";
import { expect, Phone, playOut, test } from "./support.js";

test("a move made as the network drops is pending, and arrives once", async ({ ann, bo, meet }) => {
  await meet("#/four-in-a-row?vs=online");
  ann.network.hold();
  await ann.move(4);
  await ann.expectPosition("39x");
  await expect(ann.board).toHaveClass(/pending/);
  await expect(ann.status).toContainText("has not arrived");
  ann.network.down();
  await expect(bo.card(1)).toContainText("Away");
  expect(await bo.position()).toBe("");
  ann.network.up();
  await bo.move(4);
  for (const phone of [ann, bo]) await phone.expectPosition("32o 39x");
  await expect(ann.board).not.toHaveClass(/pending/);
});

test("a socket that dies silently is noticed and replaced", async ({ ann, bo, meet }) => {
  await meet();
  bo.network.die();
  await ann.move(5);
  await bo.expectPosition("5x", { timeout: 20_000 });
  await bo.move(1);
  await ann.expectPosition("1o 5x");
});

test("a player who switches app is called by the title and a sound, and comes back to the current board", async ({ ann, bo, meet }) => {
  await bo.page.addInitScript(spy);
  // From the start, since a clock that came later could not cancel the page's earlier timers.
  await bo.page.clock.install();
  await meet();
  const { tones: before } = await bo.heard();
  await bo.setHidden(true);
  await ann.move(5);
  await expect(bo.page).toHaveTitle(/^Your move/);
  expect((await bo.heard()).tones).toBeGreaterThan(before);
  await bo.setHidden(false);
  await bo.move(1);
  await expect(bo.page).not.toHaveTitle(/Your move/);
  await ann.expectPosition("1o 5x");

  // This time the phone sleeps: its timers stop and its socket goes.
  await bo.freezeTime();
  await bo.setHidden(true);
  bo.network.down();
  await ann.move(9);
  await expect(bo.status).toContainText("Reconnecting");
  bo.network.up();
  await bo.setHidden(false);
  await bo.expectPosition("1o 5x 9x");
});

test("a reload keeps the seat, and two tabs agree", async ({ ann, bo }) => {
  const code = await ann.invite();
  const tab = new Phone((await bo.newTab(`#/live/${code}`)).page, bo.url, true);
  await tab.button("Join").waitFor();
  await bo.join(code);
  await expect(tab.board).toHaveAttribute("data-seat", "o");
  await ann.reload();
  await playOut([ann, tab], 1, 4);
  await playOut([ann, bo], 2, 5, 3);
  for (const phone of [ann, bo, tab]) await phone.expectPosition("1x 2x 3x 4o 5o");
  await tab.open("#/games");
  await expect(tab.page.locator("[data-past-game]")).toHaveCount(1);
});

test("a server killed in the middle of a move loses nothing, and play goes on", async ({ ann, bo, meet, server }) => {
  await meet();
  await playOut([ann, bo], 1, 4);
  await expect(ann.board).toHaveClass(/inviting/);
  server.process.kill("SIGSTOP");
  await ann.move(2);
  await server.start();
  await playOut([bo, ann], 5, 3);
  for (const phone of [ann, bo]) await phone.expectState("x-won");
});

test("a move that the database refuses is taken back, and the player is told", async ({ ann, bo, meet, server }) => {
  await meet();
  server.sql("CREATE TRIGGER refuse BEFORE UPDATE ON noughts_rooms BEGIN SELECT RAISE(ABORT, 'full'); END");
  await ann.move(5);
  await expect(ann.status).toContainText("could not save");
  await expect(ann.page.locator("#announcer")).toContainText("could not save");
  await expect(ann.page.locator("#announcer")).not.toContainText("too late");
  expect([await ann.position(), await bo.position()]).toEqual(["", ""]);
  server.sql("DROP TRIGGER refuse");
  await ann.move(1);
  await bo.expectPosition("1x");
});

test("two who press Join, or Next round, together get one seat and one round", async ({ ann, bo, newPhone }) => {
  const [code, cy] = [await ann.invite(), await newPhone()];
  const together = async (phones, press) => {
    for (const phone of phones) phone.network.hold();
    await Promise.all(phones.map(press));
    for (const phone of phones) phone.network.release();
  };
  for (const phone of [bo, cy]) {
    await phone.open(`#/live/${code}`);
    await phone.button("Join").waitFor();
  }
  await together([bo, cy], (phone) => phone.press("Join"));
  const seats = await Promise.all([bo, cy].map((phone) => phone.board.getAttribute("data-seat")));
  expect(seats.toSorted()).toEqual(["none", "o"]);
  const [friend, late] = seats[0] === "o" ? [bo, cy] : [cy, bo];
  await expect(late.status).toContainText("Someone else took the seat");
  await playOut([ann, friend], 1, 4, 2, 5, 3);
  await friend.dialog.waitFor();
  await together([ann, friend], (phone) => phone.answer("Next round"));
  await friend.move(9);
  await late.expectPosition("9x");
  await expect(late.card(1)).toHaveAttribute("data-wins", "1");
});

test("the clock is the server's, even on a phone an hour wrong, and a late move loses to it", async ({ ann, bo, meet }) => {
  await ann.page.clock.setSystemTime(Date.now() + 3_600_000);
  await meet("#/advanced?vs=online");
  await playOut([ann, bo], 1, 4, 2, 5);
  await bo.press("Menu");
  await expect(ann.timer).toHaveText("3");
  expect(Math.abs((await bo.page.locator("[role=timer]").textContent()) - (await ann.timer.textContent()))).toBeLessThanOrEqual(1);
  ann.network.hold();
  await ann.move(3);
  await expect(bo.status).toContainText("Time's up");
  ann.network.release();
  await expect(ann.status).toContainText("Time's up");
  for (const phone of [ann, bo]) await phone.expectPosition("2x 4o 5o");
  await bo.press("Close");
  await bo.move(6);
  await ann.expectState("o-won");
});

test("a move that crosses a take-back or a resignation gives one order on both phones", async ({ ann, bo, meet, newPhone }) => {
  const code = await meet();
  await playOut([ann, bo], 5, 1);
  await bo.press("Take back");
  await ann.button("Accept").waitFor();
  // Ann's seat, on another network.
  const other = await newPhone();
  await openAsClone(other, await stored(ann), `#/live/${code}`);
  await other.button("Accept").waitFor();
  ann.network.hold();
  await ann.move(9);
  await other.press("Accept");
  await expect(ann.status).toContainText(/taken back/i);
  ann.network.release();
  await bo.move(2);
  for (const phone of [ann, bo]) await phone.expectPosition("2o 5x");

  ann.network.hold();
  await ann.move(9);
  await bo.press("Resign", "Resign this round");
  await ann.expectState("x-won");
  ann.network.release();
  await ann.answer("Close");
  await ann.press("Say", "Good game!");
  await expect(bo.card(1)).toContainText("Good game!");
  for (const phone of [ann, bo]) await phone.expectPosition("2o 5x");
});

test("a watcher, the other seat and a made-up secret cannot move", async ({ ann, bo, meet }) => {
  const sent = [];
  bo.page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(payload)));
  const code = await meet();
  const bosSecret = /secret=(\w+)/.exec(sent.findLast((message) => message.includes("secret=")))[1];
  const tryAs = (secret) =>
    bo.page.evaluate((hello) => new Promise((resolve) => {
      const socket = new WebSocket(`ws://${location.host}/live`);
      socket.onopen = () => [hello, "move at=1-1-0-0&move=5"].forEach((text) => socket.send(text));
      socket.onmessage = ({ data }) => data.startsWith("refused") && resolve(data);
    }), `hello protocol=1&room=${code}&secret=${secret}`);
  expect(await tryAs(bosSecret)).toBe("refused why=not-your-turn");
  expect(await tryAs("0".repeat(32))).toBe("refused why=no-seat");
  await bo.play(5);
  await expect(bo.status).toContainText("not your turn");
  await ann.move(1);
  for (const phone of [ann, bo]) await phone.expectPosition("1x");
  expect(bo.page.url()).not.toContain(bosSecret);
});

test("the offer to claim the win comes back at the next long wait", async ({ ann, bo, meet, server }) => {
  await server.start("--claim-after", "1s");
  await meet();
  await playOut([ann, bo], 5, 1, 9);
  await ann.press("Wait");
  await expect(ann.button("Claim the win")).toHaveCount(0);
  await playOut([bo, ann], 3, 2);
  bo.network.down();
  await ann.press("Claim the win");
  await ann.answer("Claim the win");
  await expect(ann.dialog).toContainText("Bo did not move in time");
  bo.network.up();
  await expect(bo.dialog).toContainText("You did not move in time");
});

test("an unknown, full or expired room says which, with a way on", async ({ ann, meet, newPhone, server }) => {
  await server.start("--max-watchers", "0");
  const [code, late] = [await meet(), await newPhone()];
  for (const [wanted, heading] of [["222222", "No game has that code"], [code, "That game is full"]]) {
    await late.open(`#/live/${wanted}`);
    await expect(late.page.getByRole("heading", { name: heading })).toBeVisible();
    await late.follow("Type a code");
    await expect(late.page.getByLabel("Code")).toBeVisible();
  }
  server.sql("UPDATE noughts_rooms SET expires_at = 1, version = version + 1");
  await ann.reload();
  await expect(ann.page.getByRole("heading", { name: "That game has expired" })).toBeVisible();
  await ann.press("Pick a game");
  await expect(ann.page.getByRole("link", { name: "Classic" })).toHaveCount(1);
});

test("a page that speaks another version is asked to update", async ({ ann }) => {
  await ann.page.addInitScript(() => {
    const { send } = WebSocket.prototype;
    if (sessionStorage.isUpdated) return;
    sessionStorage.isUpdated = true;
    WebSocket.prototype.send = function (text) {
      send.call(this, text.replace("protocol=1", "protocol=0"));
    };
  });
  await ann.open("#/classic?vs=online");
  await expect(ann.page.getByRole("heading", { name: "Please update" })).toBeVisible();
  await ann.press("Update");
  await expect(ann.page.getByRole("heading", { name: "Invite someone" })).toBeVisible();
});

test("a name is plain text that disturbs nothing", async ({ ann, bo }) => {
  for (const [typed, shown] of [["<img src=x>&a={name}", "<img src=x>&a={name}"], ["\u202eأحمد 1", "\u2068أحمد 1\u2069"], ["W".repeat(10_000), "W".repeat(20)]]) {
    await ann.open();
    await bo.join(await ann.invite(), typed);
    await expect(ann.card(2).locator(".who b")).toHaveText(shown);
    expect(await ann.page.evaluate(() => [document.images.length, document.documentElement.scrollWidth - innerWidth])).toEqual([0, 0]);
  }
});
