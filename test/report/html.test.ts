// The page, as a reader uses it, in each browser.

import { describe, expect, test } from "bun:test";
import { renderPrompt } from "../../src/report/prompt.ts";
import { BROWSERS } from "./browser.ts";
import { compared, filler, findings, group, manyGroups, place } from "./findings.ts";
import { useReader } from "./reader.ts";

const named = (name, more) => ({ name, ...more });
const THIRD = compared({
  type: 2,
  overlap: 0.9,
  difference: "`` tag`third` `` for `total`",
  action: "extract",
  advice: "share",
});
const SHOP = findings([
  group(
    "aaaa1111",
    [
      place("src/net/b #1.rs:9", "fn sum(rows: u8) {\n    audit!();\n    keep(rows)\n}"),
      place("src/a.rs:1", "fn total(items: u8) {\n    keep(items)\n}"),
      place("src/c.rs:1", "fn third(items: u8) {\n    keep(items)\n}", THIRD),
    ],
    { type: 3, overlap: 0.8 },
  ),
  group("bbbb2222", [
    place("tests/t.rs:1", filler(60), named("setup", { isTest: true, kind: "block" })),
    place("src/a.rs:20", filler(60), named("prepare")),
  ]),
]);
const LARGE = manyGroups(1000);

describe.each(BROWSERS)("%s", (name) => {
  const reader = useReader(name);
  const { open, texts, click, type, press, boxOf, pasted, until } = reader;
  const listed = () => texts(".item b");
  const shownId = async () => (await texts("#detail h2 code"))[0];
  const expectAddress = (hash) => until((wanted) => location.hash === wanted, hash);

  test("a copy stands level with the place to keep, and each copy has its own facts", async () => {
    await open(SHOP);
    expect(await texts("h3 :is(.role, b)")).toEqual(["Copy", "sum", "Keep", "total"]);
    expect(await texts(".left mark")).toEqual(["sum", "rows", "audit!();", "rows"]);
    const [left, right] = [await boxOf(".left .line:last-child"), await boxOf(".right .line:last-child")];
    expect(right.top).toBe(left.top);
    expect(right.left).toBeGreaterThanOrEqual(left.right);
    expect(await texts("dd.match")).toEqual(["edited copy, 80% of 40 tokens"]);

    await click(".copy-row:nth-child(2)");
    expect(await texts(".left mark")).toEqual(["third"]);
    const facts = ["renamed copy, 90% of 40 tokens", "tag`third` for total", "extract a helper", "share"];
    expect(await texts("dd:not(.why)")).toEqual(facts);
  });

  test("the buttons copy the places and the prompt, or show the text where there is no clipboard", async () => {
    await open(SHOP);
    const places = "Keep: src/a.rs:1-3 total\nCopy: src/net/b #1.rs:9-12 sum\nCopy: src/c.rs:1-3 third\n";
    expect(await pasted(".copy-places")).toBe(places);
    expect(await pasted(".copy-prompt")).toBe(renderPrompt(SHOP.groups[0], SHOP.textOf, ""));
    await reader.page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
    await click(".copy-command");
    expect(await reader.page.$eval("dialog[open] textarea", (box) => box.value)).toBe("precedent show aaaa1111");
  });

  test("places link to an editor once the reader has said where the project is", async () => {
    const links = () => reader.page.$$eval("a", (all) => all.map((link) => link.href));
    await open(SHOP);
    expect(await reader.page.content()).not.toContain(SHOP.root);
    expect(await links()).toEqual([]);
    await click(".editor");
    await type("#root", "/my work/");
    await press("Enter");
    const expected = ["vscode://file/my%20work/src/net/b%20%231.rs:9", "vscode://file/my%20work/src/a.rs:1"];
    expect(await links()).toEqual(expected);
    await reader.page.reload();
    expect(await links()).toEqual(expected);
    await expectAddress("#aaaa1111");
    await click(".editor");
    await click("#editor-forget");
    expect(await links()).toEqual([]);
  });

  test("the address follows sorts and filters, a reload keeps them, and Back undoes them", async () => {
    await open(SHOP);
    await reader.page.select("#sort", "saves");
    expect(await listed()).toEqual(["block in setup (test)", "sum"]);
    await expectAddress("#bbbb2222?sort=saves");
    await type("#search", "THIRD");
    await expectAddress("#aaaa1111?search=THIRD&sort=saves");
    await reader.page.reload();
    expect([await listed(), await texts(".left h3 b")]).toEqual([["sum"], ["third"]]);
    await reader.page.evaluate(() => history.back());
    await until(() => document.querySelector("#search").value === "");
    expect(await shownId()).toBe("bbbb2222");
    await reader.page.evaluate(() => history.back());
    await until(() => document.querySelector("#sort").value === "");
    expect(await shownId()).toBe("aaaa1111");
  });

  test("a link to a missing group says so, and one with odd filters still opens", async () => {
    await open(SHOP, "#gone%");
    expect((await texts("#detail"))[0]).toStartWith("This report has no group gone%.");
    await open(SHOP, "#BBBB?sort=odd&type=9&copy=7");
    expect(await shownId()).toBe("bbbb2222");
  });

  test("each filter narrows the list, and a file's saving is its own", async () => {
    await open(SHOP);
    await click("#production");
    expect(await listed()).toEqual(["sum"]);
    await reader.page.select("#action", "extract");
    expect(await texts(".left h3 b")).toEqual(["third"]);
    await reader.page.select("#type", "1");
    expect(await texts(".item, .empty")).toEqual(["No group to show."]);
    await click("#clear");
    await click('.file[title^="src/c.rs"]');
    expect((await texts("#headline"))[0]).toEndWith(
      "1 file (100 lines). Merging would save about 2 lines there, and 2 elsewhere.",
    );
  });

  test("the total is the same in every order, and a partial page says that it is", async () => {
    await open(LARGE);
    const headline = await texts("#headline");
    for (const order of ["saves", "places"]) {
      await reader.page.select("#sort", order);
      expect(await texts("#headline")).toEqual(headline);
    }
    expect((await boxOf("#partial")).height).toBe(0);
    await open(SHOP, "", { paths: ["src"], productionOnly: true });
    expect(await texts("#partial")).toEqual([
      "A partial report: only groups with a place in src; only production code.",
    ]);
    expect((await boxOf("#partial")).height).toBeGreaterThan(0);
  });

  test("a search finds whatever the page prints", async () => {
    await open(SHOP);
    const printed = ["tests/t.rs:1-60", "t.rs:33", "block in setup (test)", "#bbbb2222", "precedent show bbbb2222"];
    for (const text of [...printed, "Keep: src/a.rs:20-79 prepare"]) {
      await reader.page.$eval(
        "#search",
        (box, value) => {
          box.value = value;
          box.dispatchEvent(new Event("input", { bubbles: true }));
        },
        text,
      );
      expect([text, await listed()]).toEqual([text, ["block in setup (test)"]]);
    }
  });

  test("files are listed by duplicated lines, and shaded by their share", async () => {
    await open(SHOP);
    expect(await texts(".file-row :is(bdi, b)")).toEqual([
      "src/a.rs",
      "63",
      "tests/t.rs",
      "60",
      "src/net/b #1.rs",
      "4",
      "src/c.rs",
      "3",
    ]);
    const shade = (path) =>
      reader.page.$eval(`.file[title^="${path}"]`, (box) => box.style.getPropertyValue("--shade"));
    expect([await shade("src/a.rs"), await shade("src/c.rs")]).toEqual(["100%", "17%"]);
    await click(".file-row:nth-child(2)");
    expect(await listed()).toEqual(["block in setup (test)"]);
  });

  test("on a large project every tile has a name, and the keyboard zooms down to a file and out again", async () => {
    await open(LARGE);
    const unnamed = (tiles) =>
      tiles.filter((tile) => !tile.textContent || tile.offsetWidth < 30 || tile.offsetHeight < 12).length;
    expect(await reader.page.$$eval("#map button", unnamed)).toBe(0);
    await reader.page.focus("#trail button:last-of-type");
    await press("Tab");
    expect(await reader.page.$eval("#map :focus", (tile) => getComputedStyle(tile).outlineStyle)).toBe("solid");
    await press("Enter");
    expect(await texts("#trail button")).toEqual(["shop", "packages", "p0", "src"]);
    await reader.page.focus("#map .file");
    await press("Enter");
    expect((await texts("#headline"))[0]).toContain("in 1 file ");
    expect(await texts("#map [aria-pressed=true]:focus")).toHaveLength(1);
    await click("#trail button");
    expect((await texts("#headline"))[0]).toStartWith("1,000 groups");
  });

  test("the arrow keys work after a click elsewhere, and the address keeps up with a held key", async () => {
    await open(LARGE, `#${LARGE.groups[500].id}`);
    await click(".left .line");
    await press("ArrowDown");
    expect(await shownId()).toBe(LARGE.groups[501].id);
    await reader.page.evaluate(() => {
      for (let times = 0; times < 250; times++)
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown", bubbles: true }));
    });
    await expectAddress(`#${LARGE.groups[751].id}`);
    expect((await boxOf("[aria-selected=true]")).bottom).toBeWithin(100, 901);
  });

  test("a long list of copies has names, and says that there are more", async () => {
    const places = Array.from({ length: 40 }, (_, at) => place(`${at}.rs:1`, filler(5), named(`f${at}`, compared())));
    await open(findings([group("c", places)]));
    expect(await texts(".copy-row > :first-child, .fold")).toEqual(["f0", "f2", "f3", "f4", "Show all 39 copies"]);
    await click(".fold");
    await click(".copy-row:nth-child(39)");
    expect(await texts(".left h3 b")).toEqual(["f39"]);
    expect((await boxOf(".left .line")).bottom).toBeWithin(1, 900);
  });

  test.each([880, 390])("at %d px the code is on screen, and the list is a press away", async (width) => {
    await open(SHOP, "", {}, { width, height: 700 });
    const { bottom, right } = await boxOf(".left .line");
    expect(bottom).toBeWithin(1, 700);
    expect(right).toBeLessThanOrEqual(width);
    await click("#drawer");
    // The list draws its rows again in the frame that gives it a size.
    await reader.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    await until(() => document.querySelector("#group-bbbb2222")?.checkVisibility());
    await click("#group-bbbb2222");
    expect((await boxOf(".left .line")).bottom).toBeWithin(1, 700);
    expect(await shownId()).toBe("bbbb2222");
  });

  test("markup in code, names and paths stays text", async () => {
    const markup = '</script></title><!--<script><img src="x.png"><b id="made">&amp;$&';
    const places = [place(`${markup}.rs:1`, `f(${markup})`, named(markup)), place("b\\.rs:1", "f()")];
    await open(findings([group("c", places, { advice: markup, reasons: [markup] })], { root: '/x/<img id="made">' }));
    expect(await texts("#made, img")).toEqual([]);
    expect([await texts(".left .line"), await listed()]).toEqual([[`f(${markup})`], [markup]]);
    expect(await reader.page.title()).toBe('Duplicates in <img id="made">');
  });

  test("a page without groups says so", async () => {
    await open(findings([], { files: [{ path: "lib.rs", lines: 3 }] }));
    expect(await texts("#headline, .file")).toEqual(["No duplicates in 1 file (3 lines).", "lib.rs"]);
  });
});
