// Starts the Chromium that is installed on this machine.

import { chromium } from "playwright-core";

export function launchBrowser() {
  const executablePath =
    process.env.CHROMIUM ??
    ["chromium", "chromium-browser", "google-chrome"].map((name) => Bun.which(name)).find(Boolean);
  if (!executablePath) throw new Error("These tests need Chromium: put it on PATH, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
