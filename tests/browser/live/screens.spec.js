// Live play's screens, held to the same checks as the others. With SHOTS set, it leaves their pictures in that folder.

import { expectAccessible, expectToTakeLargeText, overflow } from "../inspection.js";
import { misfits } from "../misfits.js";
import { message } from "../support.js";
import { expect, playOut, test, X_WINS } from "./support.js";

const SIZES = [[320, 568], [390, 844], [667, 375], [844, 390], [1280, 800]];

/** A list `mayScroll`. */
async function fit(name, { page, board }, { mayScroll = false } = {}) {
  for (const [index, [width, height]] of SIZES.entries()) {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme: index % 2 ? "light" : "dark" });
    const [where, { across, down }] = [`${name} at ${width} x ${height}`, await overflow(page)];
    expect.soft({ across, down: mayScroll ? 0 : down }, where).toEqual({ across: 0, down: 0 });
    expect.soft(await page.evaluate(misfits, { mayScroll }), where).toEqual([]);
    if (!mayScroll && (await board.count())) await expect.soft(board, name).toBeInViewport({ ratio: 0.99 });
    if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${name}-${width}.png` });
  }
  await page.setViewportSize({ width: 390, height: 844 });
}

async function inspect(name, phone, allowed) {
  await expectAccessible(phone.page, name);
  await fit(name, phone, allowed);
  await expectToTakeLargeText(phone.page, name);
}

// Each looks at several screens, at every size.
test.slow();

// A headless browser denies notifications from the start, and so would never be offered them.
test.beforeEach(({ ann }) => ann.page.context().addInitScript(() => window.Notification && Object.defineProperty(Notification, "permission", { value: "default" })));

test("the screens before a game", async ({ ann, bo }) => {
  await ann.open("#/advanced");
  await ann.pick("Friend online");
  await ann.page.getByLabel("Your name").fill("Tiger");
  await inspect("choices", ann);
  const code = await ann.invite("#/advanced?vs=online");
  await ann.page.locator(".qr").waitFor();
  await inspect("inviting", ann);
  for (const [name, address, text] of [["join", "#/live", "Type your"], ["invited", `#/live/${code}`, "invites you"], ["unknown", "#/live/222222", "No game has"]]) {
    await bo.open(address);
    await bo.page.getByRole("main").getByText(text).waitFor();
    await inspect(name, bo);
  }
});

test("the screens that join two devices", async ({ ann, bo }) => {
  await ann.open("#/settings");
  await ann.press("Use on another device");
  const link = await ann.page.locator(".device-link").getAttribute("data-link");
  await expectAccessible(ann.page, "device link");
  await expectToTakeLargeText(ann.page, "device link");
  await bo.open(new URL(link).hash);
  await bo.press("Join");
  await bo.page.getByText("The devices are joined").waitFor();
  await inspect("joined", bo);
});

test("the screens of a game", async ({ ann, bo, meet }) => {
  await meet("#/advanced?vs=online&clock=100");
  await playOut([ann, bo], 1, 4, 2, 5);
  await bo.press("Take back");
  await bo.button("Withdraw").waitFor();
  await bo.press("Say");
  await inspect("phrases", bo);
  await bo.press("Good luck!");
  await ann.page.locator(".bubble").waitFor();
  await inspect("offer", ann);
  await ann.press("Menu");
  await inspect("room-menu", ann);
  await ann.press("Invite again");
  await ann.page.locator("[data-link]").waitFor();
  await inspect("seat-link", ann);
});

test("the screens of a claim", async ({ ann, bo, meet, server }) => {
  await server.start("--claim-after", "1s");
  await meet();
  await playOut([ann, bo], 1, 4, 2);
  await ann.button("Wait").waitFor();
  await inspect("claim", ann);
  await expect(bo.status).toHaveText("Move soon, or you may lose");
  await expectAccessible(bo.page, "overdue");
  await ann.press("Wait");
  await inspect("waiting", ann);
  await ann.press("Menu", "Claim the win");
  await ann.dialog.getByText("Bo will lose").waitFor();
  await ann.answer("Claim the win");
  await bo.answer("Next round");
  await ann.button("Accept").waitFor();
  await expect(ann.dialog.locator(".primary")).toHaveText(["Accept"]);
  await expect(ann.dialog.locator(".foremost button")).toHaveText(["Accept", "Decline"]);
  await inspect("result", ann);
});

test("the screens of a timed round", async ({ ann, bo, meet }) => {
  await meet("#/five-by-five?vs=online&time=10");
  await playOut([ann, bo], 13, 8, 7);
  await inspect("timed", bo);
  await bo.press("Menu", "Link and code");
  await bo.page.locator("[data-link]").waitFor();
  await inspect("room-link", bo);
});

test("the screens between rounds, and the lists of friends", async ({ ann, bo, meet }) => {
  await ann.invite("#/pyramid?vs=online");
  await meet("#/ultimate?vs=online");
  await playOut([ann, bo], 55, 51, 15);
  await bo.press("Resign", "Resign this round");
  await bo.expectState("x-won");
  await bo.reload();
  await inspect("between-ultimate", bo, { mayScroll: true });
  await meet("#/misere?vs=online");
  const code = await meet();
  await playOut([ann, bo], ...X_WINS);
  await ann.answer("Next round");
  await bo.answer("Accept");
  await playOut([bo, ann], 5, 1);
  await ann.press("Resign", "Resign this round");
  await bo.answer("Another game");
  await bo.touch(bo.page.locator("[data-pick=five-by-five]"));
  await bo.pick("3 min");
  await inspect("another-game", bo);
  await bo.press("Offer");
  await ann.open("#/");
  await ann.listed(code, "you");
  await inspect("menu", ann, { mayScroll: true });
  for (const [name, address] of [["friends", "#/friends"], ["my-games", "#/games"]]) {
    await ann.open(address);
    await ann.page.locator(".columns [data-room]").first().waitFor();
    await inspect(name, ann, { mayScroll: true });
  }
  await ann.open("#/four-in-a-row");
  await ann.pick("Friend online");
  await inspect("choice-of-friend", ann);
  await ann.enter(code);
  await ann.button("Accept").waitFor();
  await inspect("between", ann, { mayScroll: true });
  await ann.page.setViewportSize({ width: 844, height: 390 });
  const [offer, rounds] = await Promise.all([".offer", ".rounds"].map((part) => ann.page.locator(part).boundingBox()));
  expect(offer.x + offer.width).toBeLessThan(rounds.x);
});

for (const language of ["de", "ar"]) {
  test(`a friend's screens fit in ${language}`, async ({ ann, bo }) => {
    const say = (key) => message(language, key);
    const look = (name, allowed) => fit(`${language}-${name}`, ann, allowed);
    await ann.page.addInitScript((code) => Object.defineProperty(navigator, "languages", { value: [code] }), language);
    const code = await ann.invite("#/four-in-a-row?vs=online&time=10");
    await ann.page.locator(".qr").waitFor();
    await look("inviting");
    await bo.join(code, "Maximiliana");
    await playOut([ann, bo], 4, 4);
    await ann.press(say("common.menu"));
    await look("room-menu");
    await bo.press("Resign", "Resign this round");
    await bo.answer("Next round");
    await ann.button(say("live.accept")).waitFor();
    await look("result");
    await ann.open("#/");
    await look("menu", { mayScroll: true });
    await ann.touch(await ann.listed(code, "you"));
    await ann.button(say("live.accept")).waitFor();
    await look("between", { mayScroll: true });
    await ann.press(say("room.another-game"));
    await look("another-game", { mayScroll: true });
  });
}
