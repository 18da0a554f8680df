import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the page work from any folder.
  base: "./",
  worker: { format: "es" },
  build: { chunkSizeWarningLimit: 800 },
  // The editor's completions come from the manual.
  server: { fs: { allow: [".", "../docs"] } },
});
