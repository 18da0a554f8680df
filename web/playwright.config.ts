import { execSync } from "node:child_process";

import { defineConfig } from "@playwright/test";

const PORT = 4817;

/** The page is served from a folder, as it is on most hosts. */
const FOLDER = "/some/folder/";

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/web/test-results",
  fullyParallel: true,
  workers: 2,
  reporter: "line",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL: `http://127.0.0.1:${PORT}${FOLDER}`,
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath:
        process.env.CHROMIUM ??
        execSync("command -v chromium || command -v google-chrome").toString().trim(),
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
        "--no-first-run",
      ],
    },
  },
  webServer: {
    command: `vite preview --host 127.0.0.1 --port ${PORT} --strictPort --base ${FOLDER}`,
    port: PORT,
  },
});
