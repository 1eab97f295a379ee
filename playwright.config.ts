import { defineConfig } from "@playwright/test";
import { findBrowser } from "./scripts/find-browser.mjs";

export default defineConfig({
  testDir: "e2e",
  // A worker's tests share one site to save time. Each makes its own accounts and benchmarks on it.
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findBrowser(), args: ["--disable-background-networking"] },
  },
});
