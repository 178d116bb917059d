import { afterAll, afterEach, beforeAll, expect, setDefaultTimeout, test } from "bun:test";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { renderHtml } from "../../src/report/html.ts";
import { launchBrowser } from "./browser.ts";
import { filler, findings, group, place } from "./findings.ts";

setDefaultTimeout(60_000);

const folder = mkdtempSync(join(tmpdir(), "precedent-page-"));
let browser: Browser;
let page: Page;
let pages = 0;
/** Script errors, and any request but for the page itself. */
const faults = [];

beforeAll(async () => {
  browser = await launchBrowser();
  page = await browser.newPage({ offline: true, viewport: { width: 1400, height: 900 } });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
});
afterEach(() => expect(faults.splice(0)).toEqual([]));
afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

async function open(found, hash = "") {
  const file = join(folder, `${pages++}.html`);
  await Bun.write(file, renderHtml(found));
  await page.goto(Bun.pathToFileURL(file).href + hash);
}

const texts = (selector) => page.locator(selector).allTextContents();
const named = (name, more) => ({ name, ...more });
const SHOP = findings([
  group(
    "aaaa1111",
    [
      place("src/net/b.rs:9", "fn sum(rows: u8) {\n    audit!();\n    keep(rows)\n}"),
      place("src/a.rs:1", "fn total(items: u8) {\n    keep(items)\n}"),
      place("src/c.rs:1", "fn third(items: u8) {\n    keep(items)\n}"),
    ],
    { type: 3 },
  ),
  group("bbbb2222", [
    place("tests/t.rs:1", filler(60), named("setup", { isTest: true })),
    place("src/a.rs:20", filler(60), named("prepare")),
  ]),
]);

test("the best group opens side by side, level, with its differences marked", async () => {
  await open(SHOP);
  expect(await texts(".item b")).toEqual(["sum", "setup (test)"]);
  expect(await texts(".left mark")).toEqual(["sum", "rows", "audit!();", "rows"]);
  expect(await texts(".right mark")).toEqual(["total", "items", "items"]);
  const [left, right] = await Promise.all(
    [".left", ".right"].map((side) => page.locator(`${side} .line`).last().boundingBox()),
  );
  expect(right.y).toBe(left.y);
  expect(right.x).toBeGreaterThanOrEqual(left.x + left.width);

  await page.getByLabel("src/c.rs:1-3").check();
  expect(await texts(".left mark")).toEqual(["third"]);
});

test("each filter narrows the list and the totals", async () => {
  await open(SHOP);
  await page.fill("#search", "PREP");
  expect(await texts(".item b")).toEqual(["setup (test)"]);
  expect(await page.textContent("#headline")).toMatch(/1 group .* 60 lines\.$/);
  await page.check("#production");
  expect(await texts(".item, .empty")).toEqual(["No group to show."]);
  await page.fill("#search", "");
  expect(await texts(".item b")).toEqual(["sum"]);
  await page.uncheck("#production");
  await page.selectOption("#order", "saved");
  expect(await texts(".item .rank")).toEqual(["2", "1"]);
  await page.selectOption("#type", "3");
  expect(await texts(".item b")).toEqual(["sum"]);
});

test("the map shades files by their duplicated share, and filters on a click", async () => {
  await open(SHOP);
  const tile = (path) => page.locator(`.file[title^="${path}"]`);
  const shade = (path) => tile(path).evaluate((box) => Number.parseInt(box.style.getPropertyValue("--shade"), 10));
  expect(await tile("src/a.rs").getAttribute("title")).toBe("src/a.rs\n63 of 100 lines duplicated");
  expect(await shade("src/a.rs")).toBeGreaterThan(await shade("src/c.rs"));
  await tile("tests/t.rs").click();
  expect(await texts(".item b")).toEqual(["setup (test)"]);
  await page.click("#folder");
  await page.locator('.folder[title^="src/net"]').click({ position: { x: 5, y: 5 } });
  expect(await texts(".item b")).toEqual(["sum"]);
});

test("among 1,000 groups, a link opens one and the arrow keys step on", async () => {
  const placesOf = (at) => ["a", "b"].map((side) => place(`${side}/${at % 90}.rs:1`, filler(12), named(`f${at}`)));
  await open(findings(Array.from({ length: 1000 }, (_, at) => group(`${1000 + at}abcd`, placesOf(at)))), "#1900");
  expect(await page.locator(".item").count()).toBe(1000);
  await page.keyboard.press("ArrowDown");
  expect(await texts(".left h3 b")).toEqual(["f901"]);
  expect(page.url()).toEndWith("#1901abcd");
  const { y } = await page.locator("[aria-selected=true]").boundingBox();
  expect(y).toBeWithin(0, 900);
});

test("markup in code, names and paths stays text", async () => {
  const markup = '</script></title><!--<script><img src="x.png"><b id="made">&amp;$&';
  const places = [place(`${markup}.rs:1`, `f(${markup})`, named(markup)), place("b\\.rs:1", "f()")];
  await open(findings([group("c", places, { advice: markup, reasons: [markup] })], { root: '/x/<img id="made">' }));
  expect(await page.locator("#made, img").count()).toBe(0);
  expect(await texts(".left .line")).toEqual([`f(${markup})`]);
  expect(await texts(".item b")).toEqual([markup]);
  expect(await page.title()).toBe('Duplicates in <img id="made">');
});

test("a page without groups says so, and no page names the project's whole path", async () => {
  await open(findings([], { files: [{ path: "lib.rs", lines: 3 }] }));
  expect(await page.textContent("#headline")).toBe("No duplicates in 1 file (3 lines).");
  expect(await texts(".file")).toEqual(["lib.rs"]);
  expect(renderHtml(SHOP)).not.toContain("/home");
});
