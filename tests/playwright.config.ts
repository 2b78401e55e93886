import { defineConfig } from "@playwright/test";
import { setting } from "./support/settings";

export default defineConfig({
  outputDir: "../target/playwright",
  reporter: [["list"], ["./support/tally.ts"]],
  // A test waits for much of its time, so a second worker pays even on two cores.
  workers: 2,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  // Limits that only a hang reaches, even on a busy machine.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1280, height: 720 },
    actionTimeout: 60_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: setting("FORESAIL_CHROMIUM") },
  },
});
