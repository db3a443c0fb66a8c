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
  // With no GPU, animations take nearly half of a test's processor time. Tests to which motion matters turn it on.
  use: { launchOptions, actionTimeout: 15_000, serviceWorkers: "block", reducedMotion: "reduce" },
  projects: [
    // Tests run on the phone alone, unless a tag says that the screen or the pointer matters to them.
    { name: "phone", use: PHONE, grepInvert: /@desktop-only/ },
    { name: "desktop", use: DESKTOP, grep: /@desktop/ },
  ],
});
