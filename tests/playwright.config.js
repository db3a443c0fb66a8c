import { defineConfig } from "@playwright/test";

import { DESKTOP, launchOptions, PHONE } from "./browser/chromium.js";

export default defineConfig({
  testDir: "browser",
  outputDir: "../target/playwright",
  forbidOnly: true,
  fullyParallel: true,
  // More than a small machine has cores, since the tests spend much of their time waiting as a player would.
  workers: 3,
  reporter: "dot",
  timeout: 90_000,
  expect: { timeout: 10_000 },
  use: { launchOptions, actionTimeout: 15_000, serviceWorkers: "block" },
  projects: [
    { name: "phone", use: PHONE },
    // What does not depend on the screen or the pointer runs once, on the phone.
    { name: "desktop", use: DESKTOP, testMatch: /(games|clock|keyboard|coach|accessibility)\.spec/ },
  ],
});
