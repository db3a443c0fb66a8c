// Read aloud and the Helper.

import { expect, message, test } from "./support.js";

/** Stands in for the device's voices, which come a moment after they are first asked for, as in Chrome. */
function installVoices(page, voices) {
  return page.addInitScript((voices) => {
    let listed = [];
    const synthesis = Object.assign(new EventTarget(), {
      getVoices() {
        if (!listed.length) queueMicrotask(() => (listed = voices) && synthesis.dispatchEvent(new Event("voiceschanged")));
        return listed;
      },
      speak: ({ text, voice }) => globalThis.spoken.push(`${voice.name}: ${text}`),
      cancel() {},
    });
    Object.defineProperty(globalThis, "speechSynthesis", { value: synthesis });
    globalThis.spoken = [];
    globalThis.SpeechSynthesisUtterance = function (text) {
      this.text = text;
    };
  }, voices);
}

const lastSpoken = (page) => expect.poll(() => page.evaluate(() => globalThis.spoken.at(-1)));
const ONLINE = { name: "Online", lang: "en-US", localService: false, default: true };

test("lessons, hints and results are read by a voice on the device, and moves are not", async ({ player, page }) => {
  await installVoices(page, [ONLINE, { name: "Ann", lang: "en-GB", localService: true, default: false }]);
  await player.open("#/learn/classic/1");
  await expect(player.status).toContainText("Take turns");
  expect(await page.evaluate(() => globalThis.spoken)).toEqual([]);

  await player.open("#/settings");
  await player.toggle("Read aloud");
  await expect(page.getByRole("switch", { name: "Read aloud" })).toBeChecked();
  await player.open("#/learn/classic/1");
  await lastSpoken(page).toMatch(/^Ann: Take turns.* Win with this move$/);
  await player.play(3);
  await lastSpoken(page).toBe("Ann: Yes! That is it.");

  await player.open("#/classic?vs=friend&moves=1-4-2-5");
  await player.press("Hint");
  await expect(player.status).toHaveAttribute("data-reason");
  await lastSpoken(page).toBe(`Ann: ${await player.status.locator("p").textContent()}`);
  await player.play(3);
  await lastSpoken(page).toMatch(/^Ann: (?!X plays).*wins/);
});

test("with no voice on the device for the language, it says so and stays silent", async ({ player, page }) => {
  await installVoices(page, [ONLINE, { name: "Jan", lang: "de-DE", localService: true, default: false }]);
  await player.open("#/settings");
  await player.toggle("Read aloud");
  await expect(page.getByRole("alert")).toHaveText(message("en", "aids.no-voice"));
  await player.open("#/learn/classic/1");
  await expect(page.locator("#notice")).toContainText(message("en", "aids.no-voice"));
  expect(await page.evaluate(() => globalThis.spoken)).toEqual([]);
});

test("the Helper marks one side's squares, shows on that card, and asks before a losing move", async ({ player, page }) => {
  await player.open("#/settings");
  await player.toggle("Helper");
  await player.open("#/classic?vs=friend");
  await expect(player.card(1)).toContainText("Helper");
  await expect(player.card(2)).not.toContainText("Helper");
  await player.play(1, 4, 2);
  await expect(page.locator(".winning, .to-block")).toHaveCount(0);
  await player.play(5);
  await expect(page.locator(".winning")).toHaveAttribute("data-cell", "3");
  await expect(page.locator(".to-block")).toHaveAttribute("data-cell", "6");
  await expect(page.locator("[data-move='6']")).toHaveAccessibleName(/block here/);

  await player.play(9);
  await expect(page.locator(".barred")).toHaveAttribute("data-cell", "9");
  await expect(player.marks).toHaveCount(4);
  await player.press("Play it anyway");
  await expect(player.marks).toHaveCount(5);
});
