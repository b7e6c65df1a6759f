// Playwright only runs these tests: the browsers are driven through WebDriver.
import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../test-results/engines",
  forbidOnly: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "dot",
  projects: [
    { name: "firefox", use: { engine: "firefox" }, testIgnore: "system-locale.spec.js" },
    { name: "webkit", use: { engine: "webkit" } },
  ],
});
