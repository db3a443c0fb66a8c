// A browser that cannot run the game is told why.

import { expect, test } from "./support.js";

for (const [lack, disable, inEnglish, inGerman] of [
  ["WebAssembly", () => delete window.WebAssembly, "has no WebAssembly", "fehlt WebAssembly"],
  ["SIMD", () => (WebAssembly.validate = () => false), "has no SIMD", "fehlt SIMD"],
]) {
  for (const [locale, cause] of [["en", inEnglish], ["de", inGerman]]) {
    test.describe(locale, () => {
      test.use({ locale });

      test(`without ${lack} the page names the cause, and offers no retry`, async ({ page, site }) => {
        await page.addInitScript(disable);
        await page.goto(site.url);
        await expect(page.getByRole("alert")).toContainText(cause);
        await expect(page.getByRole("button")).toHaveCount(0);
        expect(site.requests.filter((name) => name.endsWith(".wasm"))).toEqual([]);
      });
    });
  }
}

test.describe("de", () => {
  test.use({ locale: "de" });

  test("a download that fails before the words have come is still told in the player's language", async ({ page, site }) => {
    const failed = page.waitForEvent("requestfailed");
    await page.route("**/page_bg.wasm", (route) => route.abort());
    await page.route("**/words-de.json", (route) => failed.then(() => route.continue()));
    await page.goto(site.url);
    await expect(page.getByRole("button")).toHaveText("Noch mal");
  });
});
