import { Player } from "./player.js";
import { openOwnRound, stored } from "./progress.js";
import { expect, test } from "./support.js";

/** A browser with neither a share sheet nor a clipboard, which leaves the link on screen. */
const plainBrowser = () => Object.defineProperty(navigator, "clipboard", { value: undefined });

async function sendLink(player, ...buttons) {
  await player.press(...buttons);
  const link = await player.page.getByRole("textbox", { name: "Link" }).inputValue();
  await player.press("Done");
  return link.slice(link.indexOf("#"));
}

test("a typed address opens its game, and the address then follows it", async ({ player }) => {
  await player.open("#/Four-In-A-Row/?Moves=44,%205%203&utm=1).");
  await player.play(1);
  await player.expectAddress("#/four-in-a-row/retry?from=0&vs=friend&moves=4-4-5-3-1");
});

test("a bad address names its cause, as text, and changes nothing saved", async ({ player, page }) => {
  await openOwnRound(player, "#/classic?moves=1");
  const saved = await stored(player);
  for (const [address, cause] of [
    ["#/classic?moves=5-1-9-5", "Move 4: square 5 is taken"],
    ["#/<img src=x>chess", "“<img src=x>chess”"],
    ["#/classic?vs=god", "“god”"],
    [`#/advanced?moves=${"12348679".repeat(1251)}`, "10,000"],
    ["#/classic?check=et1e88&vs=friend&by=link&moves=5-1", "cut short"],
  ]) {
    await player.open(address);
    await expect(page.getByRole("alert")).toContainText(cause);
  }
  expect(await stored(player)).toEqual(saved);
});

test("an address with other moves is practice, which outlasts a reload, earns nothing and leaves the saved round alone", async ({ player, page }) => {
  await openOwnRound(player, "#/classic?vs=easy&moves=1-4");
  const saved = await stored(player);
  await player.open("#/classic?vs=easy&moves=1-4-2-5");
  await player.reload();
  await expect(page.locator("h1")).toHaveText("Classic · practice");
  await player.play(3);
  await expect(player.dialog).toContainText("You win");
  await expect(page.locator(".new-star")).toHaveCount(0);
  expect(await stored(player)).toEqual(saved);
  await player.open("#/");
  await player.follow("Resume Classic");
  await player.expectMoves("1-4");
});

test("someone else's finished game opens on its result, with no “you”, is not counted and leaves the saved game alone", async ({ player, page }) => {
  await openOwnRound(player, "#/classic?moves=5");
  const saved = await stored(player);
  await player.open("#/classic?vs=hard&moves=1-4-2-5-3");
  await player.press("Review", "Previous move");
  await expect(page.locator("[data-ply]")).toHaveCount(5);
  await player.press("Back");
  await expect(player.dialog).toContainText("Player 1 wins");
  await player.expectAddress("#/classic?vs=hard&moves=1-4-2-5-3");
  expect(await stored(player)).toEqual(saved);
});

test("two people finish a game by sending links", { tag: "@check" }, async ({ player, browser, site }) => {
  const friend = new Player(await (await browser.newContext({ serviceWorkers: "block" })).newPage(), site.url);
  await friend.takeOverTime();
  for (const { page } of [player, friend]) await page.addInitScript(plainBrowser);
  await player.open("#/classic");
  await player.pick("Friend online");
  await player.pickOptions("By link");
  await player.press("Start");
  let [sender, receiver] = [player, friend];
  for (const move of [1, 4, 2, 5]) {
    await sender.play(move);
    await receiver.open(await sendLink(sender, "Send link"));
    await expect(receiver.status).toContainText(`plays square ${move}`);
    await expect(receiver.cell(move)).toHaveClass(/last/);
    [sender, receiver] = [receiver, sender];
  }
  await player.play(3);
  await expect(player.dialog).toContainText("You win");
  await friend.open(await sendLink(player, "Send link"));
  await expect(friend.dialog).toContainText("X wins");
  for (const [phone, row] of [[player, "Friend10001"], [friend, "Friend00010"]]) {
    await phone.open("#/statistics");
    await expect(phone.page.getByRole("row").last()).toHaveText(row);
  }
  await friend.page.context().close();
});

test("Share uses the share sheet, and copies if the sheet fails", async ({ player, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openOwnRound(player, "#/classic?vs=hard&moves=5-1");
  await page.evaluate(() => (navigator.share = async (data) => void (window.shared = data.url)));
  await player.press("Menu", "Share");
  const link = await page.evaluate(() => window.shared);
  expect(link).toMatch(/sub-path\/#\/classic\?check=\w{6}&vs=hard&round=0wnr0vnd&moves=5-1$/);
  await page.evaluate(() => void (navigator.share = () => Promise.reject(new DOMException("", "NotAllowedError"))));
  await player.press("Menu", "Share");
  await expect(player.dialog).toContainText("Link copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);
});

test("by link, a second tap plays nothing, and the reminder outlasts a cancelled share and a reload", async ({ player, page }) => {
  await page.addInitScript(() => void (navigator.share = () => Promise.reject(new DOMException("", "AbortError"))));
  await player.open("#/classic?by=link&moves=5");
  await player.play(1, 2);
  await player.press("Send link");
  await player.reload();
  await player.expectMoves("5-1");
  await expect(player.status).toContainText("Now send the link");
  await expect(page.locator(".player.near")).toHaveAttribute("data-plays", "o");
});
