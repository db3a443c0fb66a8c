import { join } from "node:path";

import { settled } from "../browser/inspection.js";
import { ROOT } from "../browser/server.js";
import { test } from "../browser/support.js";

/** Leaves a screenshot in target/tour, in the folder of this size and theme. */
export async function photograph(page, name) {
  await settled(page);
  await page.screenshot({ path: join(ROOT, "target/tour", test.info().project.name, `${name.replace(/\W+/g, "-")}.png`) });
}
