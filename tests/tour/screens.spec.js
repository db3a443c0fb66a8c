// A screenshot of every screen and dialog, to be looked at.

import { SCREENS } from "../browser/screens.js";
import { expect, test } from "../browser/support.js";
import { photograph } from "./photograph.js";

for (const [name, reach] of Object.entries(SCREENS)) {
  test(`${name} is no wider than the screen`, async ({ player, page, viewport }) => {
    await reach(player);
    await photograph(page, `screen ${name}`);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
  });
}
