// Starts the browsers that are installed on this machine.

import { launch } from "puppeteer-core";

const COMMANDS = {
  chromium: ["chromium", "chromium-browser", "google-chrome"],
  firefox: ["firefox-esr", "firefox"],
};

export const BROWSERS = Object.keys(COMMANDS);

export function launchBrowser(name) {
  const variable = name.toUpperCase();
  const executablePath = process.env[variable] ?? COMMANDS[name].map((command) => Bun.which(command)).find(Boolean);
  if (!executablePath) throw new Error(`These tests need ${name}: put it on PATH, or set ${variable} to its path.`);
  const options = { executablePath, timeout: 120_000, defaultViewport: { width: 1400, height: 900 } };
  // Chromium's sandbox does not start for root, as which containers run the tests.
  const args = ["--disable-gpu", "--disable-quic", ...(process.getuid() === 0 ? ["--no-sandbox"] : [])];
  return launch(name === "firefox" ? { ...options, browser: "firefox" } : { ...options, args });
}

/** Presses a button that copies, and gives what a paste then brings. */
export async function pastedFrom(page, button) {
  await page.$eval("#toast", (toast) => toast.replaceChildren());
  await page.click(button);
  while (!(await page.evaluate(() => document.querySelector("#toast:not(:empty), dialog[open]") !== null)))
    await Bun.sleep(20);
  const box = await page.evaluateHandle(() => document.body.appendChild(document.createElement("textarea")));
  await box.focus();
  const modifier = process.platform === "darwin" ? "Meta" : "Control";
  await page.keyboard.down(modifier);
  await page.keyboard.press("v", process.platform === "darwin" ? { commands: ["Paste"] } : {});
  await page.keyboard.up(modifier);
  return box.evaluate((area) => {
    area.remove();
    return area.value;
  });
}
