// Who gets into a room, and who leaves it.

import { expect, playOut, test } from "./support.js";

const shownLink = async (phone) => new URL(await phone.page.locator("[data-link]").getAttribute("data-link")).hash;

test("an invitation is listed as one, leaves Resume alone, and its link ends when it is cancelled", async ({ ann, bo }) => {
  await ann.open("#/classic?vs=friend");
  await ann.play(5);
  await ann.open("#/friends");
  await ann.press("Invite someone");
  await ann.touch(ann.page.locator("[data-pick=classic]"));
  await ann.press("Start");
  const [link, code] = [await shownLink(ann), await ann.page.locator("p[data-code]").getAttribute("data-code")];
  await ann.press("Back");
  await expect(ann.room(code, "joiner")).toContainText("Waiting for your friend");
  await expect(ann.page.getByRole("link", { name: "Resume Classic" })).toHaveAttribute("href", /vs=friend.*moves=5/);
  await ann.touch(ann.room(code));
  await ann.press("Cancel invitation");
  await ann.answer("Cancel invitation");
  await ann.page.locator(".invitation").waitFor({ state: "detached" });
  await ann.open("#/friends");
  await expect(ann.page.getByRole("heading", { name: "Your friends will be here" })).toBeVisible();
  await bo.open(link);
  await expect(bo.page.getByRole("alert")).toHaveText("The invitation was cancelled.");
});

test("the maker turns away whoever joined, and gets a new code", async ({ ann, bo, meet }) => {
  const code = await meet();
  await ann.press("Menu", "Turn away");
  await ann.dialog.getByText("Bo will lose the seat").waitFor();
  await ann.answer("Turn away");
  await expect(bo.page.getByRole("alert")).toContainText("meant for someone else");
  await expect(ann.page.locator("p[data-code]")).not.toHaveAttribute("data-code", code);
  await ann.open("#/friends");
  await expect(ann.page.locator("[data-room]")).toHaveAttribute("data-waits", "joiner");
});

test("a friend who is removed is told, on the menu if they were away", async ({ ann, bo, meet }) => {
  const code = await meet();
  await ann.closePage();
  await bo.press("Menu", "Remove friend");
  await bo.dialog.getByText("will be told").waitFor();
  await bo.answer("Remove friend");
  await bo.board.waitFor({ state: "detached" });
  await ann.open("#/");
  await expect(ann.page.getByRole("main")).toContainText("Bo has removed you");
  await ann.press("OK");
  await expect(ann.page.getByRole("main")).not.toContainText("Bo");
  await bo.open("#/friends");
  for (const phone of [ann, bo]) await expect(phone.room(code)).toHaveCount(0);
});

test("Invite again seats a friend who is locked out, once, and the room's own link never does", async ({ ann, bo, meet, newPhone }) => {
  await meet();
  await playOut([ann, bo], 5);
  await ann.press("Menu", "Link and code");
  const [bosOther, stranger] = [await newPhone(), await newPhone()];
  await bosOther.open(await shownLink(ann));
  await expect(bosOther.status).toContainText("ask your friend for a new link");
  await expect(bosOther.board).toHaveAttribute("data-seat", "none");
  await expect(ann.page.locator("h1")).toContainText("1 watching");

  await ann.press("Close", "Menu", "Invite again");
  const link = await shownLink(ann);
  await ann.press("Close");
  await bosOther.open(link);
  await bosOther.button("Join").waitFor();
  // News shows for only a few seconds, so both are watching for it before it comes.
  const told = [expect(ann.status).toContainText("Bo now plays on one more device"), expect(bo.status).toContainText("One more device")];
  await Promise.all([...told, bosOther.press("Join")]);
  await expect(bosOther.board).toHaveAttribute("data-seat", "o");
  await bosOther.move(1);
  await playOut([ann, bo], 9, 3);
  await stranger.open(link);
  await expect(stranger.page.getByRole("main")).toContainText(/ask your friend for a new link/i);
});

test("someone who has only the code sees no names", async ({ ann, meet, newPhone }) => {
  const [code, guesser] = [await meet(), await newPhone()];
  await guesser.open(`#/live/${code}`);
  await expect(guesser.page.locator("h1")).toContainText("you are watching");
  await expect(guesser.card(2)).toContainText("Player 2");
  await expect(ann.card(2)).toContainText("Bo");
});

test("a seat's ninth socket sends the oldest away for good, until its player asks", async ({ ann, bo, meet }) => {
  const hellos = [];
  bo.page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => payload.startsWith("hello") && hellos.push(payload)));
  await meet();
  // Sockets stand for the other tabs, which would each take seconds to start.
  await bo.page.evaluate((hello) => {
    for (let tab = 0; tab < 8; tab++) new WebSocket(`ws://${location.host}/live`).onopen = ({ target }) => target.send(hello);
  }, hellos.at(-1));
  await expect(bo.page.getByRole("heading", { name: "This game is open elsewhere" })).toBeVisible();
  await bo.press("Play here");
  await playOut([ann, bo], 5, 1);
  await ann.expectPosition("1o 5x");
});

test("Settings open in a room, and say why there can be no notifications", async ({ ann, meet }) => {
  await ann.page.addInitScript(() => delete window.PushManager);
  await meet();
  await ann.press("Menu", "Settings");
  await expect(ann.page.getByRole("switch", { name: "Tell me when it's my move" })).not.toBeChecked();
  await expect(ann.dialog).toContainText("cannot show notifications");
  await ann.pick("Dark");
  await expect(ann.page.locator("html")).toHaveAttribute("data-theme", "dark");
});
