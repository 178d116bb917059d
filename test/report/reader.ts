// A reader with one browser tab, for the tests of the page. A script error, or any request but for the page, fails the test.

import { afterAll, afterEach, beforeAll, expect } from "bun:test";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { renderScan } from "../../src/report/scan.ts";
import { launchBrowser, pastedFrom } from "./browser.ts";
import { WHOLE_SCAN } from "./findings.ts";

export function useReader(name) {
  const folder = mkdtempSync(join(tmpdir(), "precedent-page-"));
  const faults = [];
  let [browser, page, pages] = [undefined, undefined, 0];
  beforeAll(async () => {
    browser = await launchBrowser(name);
    page = await browser.newPage();
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    // A new tab in Firefox loads a font of its own, from a `data:` address.
    const isOwn = (request) => request.isNavigationRequest() || request.url().startsWith("data:");
    page.on("request", (request) => isOwn(request) || faults.push(request.url()));
  }, 180_000);
  afterEach(() => expect(faults.splice(0)).toEqual([]));
  afterAll(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
  }, 60_000);

  return {
    get page() {
      return page;
    },
    async open(found, hash = "", options = {}, viewport = { width: 1400, height: 900 }) {
      const file = join(folder, `${pages++}.html`);
      await Bun.write(file, await renderScan(found, { ...WHOLE_SCAN, format: "html", ...options }));
      if (page.viewport().width !== viewport.width) await page.setViewport(viewport);
      await page.goto(Bun.pathToFileURL(file).href + hash);
    },
    texts: (selector) => page.$$eval(selector, (all) => all.map((each) => each.textContent)),
    boxOf: (selector) => page.$eval(selector, (each) => each.getBoundingClientRect().toJSON()),
    click: (selector) => page.click(selector),
    type: (selector, text) => page.type(selector, text),
    press: (key) => page.keyboard.press(key),
    pasted: (selector) => pastedFrom(page, selector),
    /** The page's policy forbids the `eval` that the driver's own waiting uses. */
    async until(holds, argument) {
      for (let tries = 0; !(await page.evaluate(holds, argument)); tries++) {
        if (tries > 500) throw new Error(`${holds} never held for ${argument}, at ${page.url()}`);
        await Bun.sleep(20);
      }
    },
  };
}
