import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig({
  ...tests,
  outputDir: "../../target/playwright",
  reporter: "line",
  testMatch: "*.bench.ts",
  timeout: 900_000,
  workers: 1,
});
