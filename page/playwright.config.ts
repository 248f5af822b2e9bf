import { defineConfig } from "@playwright/test";
import { LAUNCH } from "./tests/browser";

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/page/tests",
  fullyParallel: true,
  workers: "100%",
  reporter: "list",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: { launchOptions: LAUNCH, permissions: ["clipboard-read", "clipboard-write"] },
  projects: [
    { name: "desktop", use: { viewport: { width: 1280, height: 800 } }, grepInvert: /@phone/ },
    {
      name: "phone",
      use: { viewport: { width: 360, height: 700 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
      grep: /@phone|@both/,
    },
  ],
});
