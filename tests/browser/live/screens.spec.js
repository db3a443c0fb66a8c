// Live play's screens, held to the same checks as the others. With SHOTS set, it leaves their pictures in that folder.

import { expectAccessible, expectToTakeLargeText, overflow } from "../inspection.js";
import { expect, playOut, test } from "./support.js";

const SIZES = [[320, 568], [390, 844], [667, 375], [844, 390], [1280, 800]];

async function inspect(name, { page, board }) {
  await expectAccessible(page, name);
  for (const [index, [width, height]] of SIZES.entries()) {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme: index % 2 ? "light" : "dark" });
    expect.soft(await overflow(page), `${name} at ${width} x ${height}`).toEqual({ across: 0, down: 0 });
    if (await board.count()) await expect.soft(board, name).toBeInViewport({ ratio: 0.99 });
    if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${name}-${width}.png` });
  }
  await page.setViewportSize({ width: 390, height: 844 });
  await expectToTakeLargeText(page, name);
}

test("the screens before a game", async ({ ann, bo }) => {
  await ann.open("#/advanced");
  await ann.pick("Friend online");
  await ann.page.getByLabel("Your name").fill("Tiger");
  await inspect("choices", ann);
  const code = await ann.invite("#/advanced?vs=online");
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

test("the screens of a game", async ({ ann, bo, meet, server }) => {
  await server.start("--claim-after", "1s");
  await meet("#/advanced?vs=online&clock=100");
  await playOut([ann, bo], 1, 4, 2, 5);
  await bo.press("Take back", "Say");
  await inspect("phrases", bo);
  await bo.press("Good luck!");
  await ann.page.locator(".bubble").waitFor();
  await inspect("offer", ann);
  bo.network.down();
  await ann.button("Wait").waitFor();
  await inspect("claim", ann);
  await ann.press("Claim the win");
  await ann.dialog.waitFor();
  await inspect("result", ann);
});
