// The tour is too long for CI: scripts/tour runs it.

import { defineConfig } from "@playwright/test";

import { DESKTOP, PHONE } from "../browser/chromium.js";
import checks from "../playwright.config.js";

const phone = (width, height) => ({ ...PHONE, viewport: { width, height } });
const SIZES = { "320x568": phone(320, 568), "390x844": phone(390, 844), "844x390": phone(844, 390), "1280x800": DESKTOP };

export default defineConfig({
  ...checks,
  testDir: ".",
  use: { ...checks.use, reducedMotion: "no-preference" },
  outputDir: "../../target/playwright",
  // A game is mostly waiting for the computer's natural pause.
  workers: 3,
  timeout: 240_000,
  projects: Object.entries(SIZES).flatMap(([size, use]) => ["light", "dark"].map((colorScheme) => ({ name: `${size}-${colorScheme}`, use: { ...use, colorScheme } }))),
});
