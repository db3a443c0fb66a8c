// What only a browser can show of typing: Enter, input methods, and Unicode's normal forms.

import { expect, test } from "./support.js";

/** Safari's order of events for an Enter that only confirms a word. */
function confirmWord(field) {
  field.dispatchEvent(new CompositionEvent("compositionend", { bubbles: true }));
  field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", keyCode: 229, bubbles: true, cancelable: true }));
}

test("Enter goes to the next name and then starts, but not when it confirms a word", async ({ player, page }) => {
  await player.open("#/classic");
  await page.getByRole("radio", { name: "Friend here" }).check();
  const [first, second] = [1, 2].map((number) => page.getByLabel(`Player ${number}’s name`));
  await first.fill("Zo\u00eb");
  await first.evaluate(confirmWord);
  await expect(first).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(second).toBeFocused();
  await second.fill("Zoe\u0308");
  await second.evaluate(confirmWord);
  await expect(player.board).toHaveCount(0);
  await page.keyboard.press("Enter");
  await expect(page.locator(".who b")).toHaveText(["Zo\u00eb (2)", "Zo\u00eb (1)"]);

  await player.press("Menu", "Names");
  await first.press("Enter");
  await expect(second).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(player.dialog).toHaveCount(0);
});

test("Enter on a choice starts the game", async ({ player, page }) => {
  await player.open("#/classic");
  await page.locator("[name=level]:checked").press("Enter");
  await expect(player.board).toBeVisible();
});

test("Enter saves a new player", async ({ player, page }) => {
  await player.open("#/settings");
  await player.press("Add a player");
  await page.getByLabel("Name (optional)").fill("Bo");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Edit Bo" })).toBeVisible();
});

test("a code may be in styled letters, and one to correct is there to edit", async ({ player, page }) => {
  await player.open("#/live?code=KD7M2Q");
  const field = page.getByLabel("Code");
  await expect(field).toHaveValue("KD7M2Q");
  await field.fill("𝐊𝐃⑦M②X");
  await field.evaluate(confirmWord);
  await expect(field).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/#\/live\/KD7M2X$/);
});
