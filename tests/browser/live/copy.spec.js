// The copy of a device's progress on the real server.

import { BROKEN_STORAGE, erase, progress, stored } from "../progress.js";
import { serve } from "../server.js";
import { expect, playOut, test } from "./support.js";

const cookies = ({ page }) => page.context().cookies();
const standing = ({ page }) => page.locator("[data-copy]");

/** X wins a round between two people at this phone. */
async function finishRound(phone, game = "classic") {
  await phone.open(`#/${game}?vs=friend`);
  await phone.play(...{ classic: [1, 4, 2, 5, 3], misere: [1, 4, 2, 9, 3] }[game]);
  await expect(phone.board).toHaveAttribute("data-state", /won/);
}

async function expectKept(phone) {
  await phone.open("#/settings");
  await expect(standing(phone)).toHaveAttribute("data-copy", "kept");
}

async function expectFinished(phone, games) {
  await phone.open("#/games");
  await expect.poll(() => phone.page.locator("[data-past-game]").evaluateAll((rows) => rows.map((row) => row.dataset.pastGame).sort())).toEqual(games);
}

/** The address with which another device can join this one. */
async function deviceLink(phone) {
  await phone.open("#/settings");
  await phone.press("Use on another device");
  return new URL(await phone.page.locator(".device-link").getAttribute("data-link")).hash;
}

async function joinDevice(phone, link) {
  await phone.open(link);
  await phone.press("Join");
  await expect(phone.page.getByRole("alert")).toHaveText("The devices are joined");
}

test("a finished round and a live seat come back after storage is erased", async ({ ann, bo, meet }) => {
  await finishRound(ann);
  const code = await meet();
  await playOut([ann, bo], 5, 1);
  await expectKept(ann);
  // Leaving the game sends what was left.
  await expect.poll(async () => Object.values((await stored(ann)).records).filter((value) => value.startsWith("0 "))).toEqual([]);
  await erase(ann);
  expect(await stored(ann)).toEqual({ entries: {}, records: {} });

  await ann.open(`#/live/${code}`);
  await expect(ann.board).toHaveAttribute("data-seat", "x");
  await ann.move(9);
  await bo.expectPosition("1o 5x 9x");
  await expectFinished(ann, ["classic"]);
});

test("the news that a device has joined goes with the next screen", async ({ ann, bo }) => {
  await finishRound(ann);
  await joinDevice(bo, await deviceLink(ann));
  await bo.open("#/learn");
  await expect(bo.page.getByText("The devices are joined")).toHaveCount(0);
});

test("a visit that earns nothing gets no cookie, and a static host is sent nothing", async ({ ann, bo }) => {
  const answered = ann.page.waitForResponse(/\/copy$/);
  await ann.open("#/classic?vs=friend");
  await answered;
  await ann.play(5);
  await ann.open("#/settings");
  await expect(standing(ann)).toHaveAttribute("data-copy", "waiting");
  expect(await cookies(ann)).toEqual([]);
  await finishRound(ann);
  await expect.poll(async () => (await cookies(ann)).length).toBe(1);

  const [site, methods] = [await serve(), new Set()];
  bo.url = site.url;
  bo.page.on("request", (request) => methods.add(request.method()));
  await bo.takeOverTime();
  await finishRound(bo);
  await bo.pause(60_000);
  await bo.open("#/settings");
  await expect(standing(bo)).toHaveAttribute("data-copy", "none");
  expect([...methods]).toEqual(["GET", "HEAD"]);
  site.close();
});

test("a link joins two devices, once, and both are told; forgetting one leaves the other whole", async ({ ann, bo, newPhone }) => {
  await Promise.all([finishRound(ann), finishRound(bo, "misere")]);
  const link = await deviceLink(ann);
  await joinDevice(bo, link);
  await expect(ann.page.getByRole("main")).toContainText("Another device now shares your progress");
  for (const phone of [ann, bo]) await expectFinished(phone, ["classic", "misere"]);

  const late = await newPhone();
  await late.open(link);
  await late.press("Join");
  await expect(late.page.getByRole("alert")).toContainText("That link has been used");
  expect(await cookies(late)).toEqual([]);

  await bo.open("#/settings");
  await bo.press("Forget this device");
  await expect(bo.page.getByRole("alert")).toContainText("Your other devices keep everything");
  await Promise.all([bo.page.waitForEvent("load"), bo.press("Forget this device")]);
  await bo.started();
  expect([await cookies(bo), await stored(bo)]).toEqual([[], { entries: {}, records: {} }]);
  await erase(ann);
  await expectFinished(ann, ["classic", "misere"]);
});

test("erasing the copy leaves the device its progress, and nothing on the server", async ({ ann }) => {
  await finishRound(ann);
  await expectKept(ann);
  const key = await cookies(ann);
  await ann.press("Erase the copy");
  await expect(ann.page.getByRole("alert")).toContainText("keep none?");
  await ann.press("Erase the copy");
  await expect(standing(ann)).toContainText("No copy is kept");
  await finishRound(ann, "misere");
  await expectFinished(ann, ["classic", "misere"]);
  expect(await cookies(ann)).toEqual([]);

  await erase(ann);
  await ann.page.context().addCookies(key);
  await ann.open("#/settings");
  await expect(standing(ann)).toContainText("No copy is kept");
  expect((await progress(ann)).rounds).toEqual([]);
});

test("offline, the copy waits, and then catches up", async ({ ann }) => {
  await finishRound(ann);
  await expectKept(ann);
  await ann.page.context().setOffline(true);
  await finishRound(ann, "misere");
  await ann.open("#/settings");
  await expect(standing(ann)).toContainText("is behind. Nothing on this device is lost");
  await ann.page.context().setOffline(false);
  await expect(standing(ann)).toHaveAttribute("data-copy", "kept");
  await erase(ann);
  await expectFinished(ann, ["classic", "misere"]);
});

test("with storage full and no copy, a room's maker still holds the seat after a reload", async ({ ann, bo, meet, server }) => {
  await server.start("--copies", "off");
  await ann.page.addInitScript(BROKEN_STORAGE.full);
  await meet();
  await playOut([ann, bo], 5, 1);
  await ann.reload();
  await expect(ann.board).toHaveAttribute("data-seat", "x");
  await ann.move(9);
  await bo.expectPosition("1o 5x 9x");
  expect(await stored(ann)).toEqual({ entries: {}, records: {} });
});
