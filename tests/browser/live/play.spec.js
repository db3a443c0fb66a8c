import jsQR from "jsqr";

import { GAMES } from "../support.js";
import { expect, playOut, test, X_WINS } from "./support.js";

/** What a camera would read from the screen. */
async function scan(page) {
  const png = [...(await page.getByRole("img", { name: "QR code" }).screenshot())];
  const { pixels, side } = await page.evaluate(async (bytes) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const canvas = new OffscreenCanvas(picture.width, picture.width).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    return { pixels: [...canvas.getImageData(0, 0, picture.width, picture.width).data], side: picture.width };
  }, png);
  return jsQR(new Uint8ClampedArray(pixels), side, side)?.data;
}

test("from the menu to a board: the QR code holds the link, and the typed code opens the room", async ({ ann, bo }) => {
  await ann.open("#/advanced");
  await ann.pick("Friend online");
  await ann.page.getByLabel("Your name").fill("Ann");
  await ann.touch(ann.page.getByText("Options"));
  await ann.pick("30 s");
  await ann.pick("O, second");
  await ann.press("Start");
  await expect(ann.page).toHaveURL(/#\/live\/\w{6}/);
  const link = await scan(ann.page);
  expect(link).toMatch(new RegExp(`^${ann.url}#/live/\\w{6}/\\w{20,}$`));
  await ann.press("Send link");
  await expect(ann.page.getByLabel("Link", { exact: true })).toHaveValue(link);

  await bo.open(new URL(link).hash);
  await expect(bo.page.getByRole("main")).toContainText("Ann invites you");

  await bo.open();
  await bo.follow("Friends");
  await bo.follow("Join a game");
  await bo.page.getByLabel("Code").fill("nonsense");
  await bo.press("Join");
  await expect(bo.page.getByText("A code has six")).toBeVisible();
  await bo.page.getByLabel("Code").fill((await ann.page.locator("p.code").textContent()).toLowerCase());
  await bo.page.keyboard.press("Enter");
  await expect(bo.page.getByRole("main")).toContainText(/Your friend invites you to play Advanced.*You play X.*Clock: 30 s/);
  await expect(ann.board).toHaveCount(0);
  await bo.press("Join");
  await expect(bo.board).toHaveAttribute("data-seat", "x");
  await expect(ann.board).toHaveAttribute("data-seat", "o");
  await expect(bo.card(1)).toContainText("AnnConnected");
  await expect(ann.dialog).toHaveCount(0);
});

test("every game is played to its end", async ({ ann, bo, meet }) => {
  test.slow();
  for (const { id, moves, state } of [...GAMES.filter((game) => game.id !== "misere"), { id: "misere", moves: X_WINS, state: "o-won" }]) {
    await test.step(id, async () => {
      await meet(`#/${id}?vs=online&clock=100`);
      await playOut([ann, bo], ...moves);
      for (const phone of [ann, bo]) await phone.expectState(state);
      expect(await ann.position()).toBe(await bo.position());
      await expect(bo.dialog).toContainText({ "x-won": "Your friend wins", "o-won": "You win", draw: "draw" }[state]);
    });
  }
});

test("a review stays in the room, so the next round can be agreed from it", async ({ ann, bo, meet }) => {
  await meet();
  await playOut([ann, bo], 1, 4, 2, 9);
  await bo.press("Resign", "Resign this round");
  await bo.answer("Review");
  await expect(bo.page.getByRole("main")).toContainText("You resigned.");
  await expect(bo.page.getByRole("main")).toContainText("You played the left edge here");
  await bo.page.goBack();
  await expect(bo.board).toHaveAttribute("data-seat", "o");
  await bo.press("Review");
  await ann.answer("Next round");
  await expect(bo.page.locator(".graph")).toContainText("ready for the next round");
  await bo.press("Accept");
  await expect(bo.board).toHaveAttribute("data-seat", "x");
  await ann.expectPosition("");
});

test("a round counts once on each phone, and in the next the other player starts", { tag: "@check" }, async ({ ann, bo, meet }) => {
  await meet();
  await expect(ann.button("Hint").or(ann.button("Review"))).toHaveCount(0);
  await playOut([ann, bo], ...X_WINS);
  await expect(ann.page.locator(".confetti")).toHaveCount(1);
  await ann.reload();
  await ann.press("Next round");
  await expect(bo.dialog).toContainText("ready for the next round");
  await bo.answer("Next round");
  await expect(bo.board).toHaveAttribute("data-seat", "x");
  await expect(bo.card(1)).toHaveAttribute("data-wins", "1");
  await bo.move(5);
  await ann.expectPosition("5x");
  await ann.press("Resign", "Resign this round");
  await expect(bo.dialog).toContainText("Your friend resigned");
  for (const [phone, results] of [[ann, [/You lost.*with Bo/, /You won/]], [bo, [/You won/, /You lost/]]]) {
    await phone.expectState("x-won");
    await phone.open("#/games");
    await expect(phone.page.locator("[data-past-game=classic]")).toHaveText(results);
    await expect(phone.page.getByText("Under way")).toHaveCount(0);
  }
  await bo.touch(bo.page.locator("[data-past-game]").last());
  await expect(bo.page.locator("[data-ply='5']")).toBeAttached();
});

test("a take-back, a restart and a draw each need consent", async ({ ann, bo, meet }) => {
  await meet("#/advanced?vs=online&clock=off");
  await playOut([ann, bo], 5, 1);
  await ann.expectPosition("1o 5x");
  await ann.press("Take back");
  await bo.button("Decline").waitFor();
  await Promise.all([expect(ann.status).toContainText("Bo declined"), bo.press("Decline")]);
  await bo.press("Take back");
  await ann.press("Accept");
  await bo.expectPosition("5x");
  await ann.press("Menu", "Restart");
  await bo.press("Accept");
  await ann.expectPosition("");
  await playOut([ann, bo], ..."123486791234867912348679");
  await expect(ann.board).toHaveClass(/inviting/);
  await ann.press("Call it a draw");
  await expect(bo.status).toContainText("offers a draw");
  await bo.press("Accept");
  await ann.expectState("draw");
});

test("phrases are shown until muted, and a watcher sees the game", async ({ ann, bo, meet, newPhone }) => {
  const [code, watcher] = [await meet(), await newPhone()];
  await watcher.open(`#/live/${code}`);
  await expect(watcher.board).toHaveAttribute("data-seat", "none");
  await ann.press("Say", "Good luck!");
  for (const phone of [bo, watcher]) await expect(phone.card(1)).toContainText("Good luck!");
  await bo.press("Menu");
  await bo.toggle("Mute");
  await bo.press("Close");
  await ann.press("Say", "Oops!");
  await ann.move(5);
  for (const phone of [bo, watcher]) await phone.expectPosition("5x");
  expect(await bo.page.locator(".bubble").count()).toBe(0);
  await expect(watcher.card(1)).toContainText("Oops!");
});

test("a game that is left is opened from the menu, and leaves a game on this device alone", async ({ ann, bo, meet }) => {
  const code = await meet();
  await playOut([ann, bo], 5);
  await ann.press("Exit");
  await expect(bo.card(1)).toContainText("Away");
  await bo.move(1);
  await ann.reload();
  await ann.touch(await ann.listed(code, "you"));
  await ann.expectPosition("1o 5x");
  await expect(bo.card(1)).toContainText("Connected");
  await ann.open("#/classic?moves=5-1");
  await ann.play(9);
  await ann.expectMoves("5-1-9");
  await ann.open("#/games");
  await expect(ann.page.locator("a[href^='#/live/']")).toContainText("Your move");
});
