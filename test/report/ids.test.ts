// Every id that a large report prints leads to its group.

import { expect, test } from "bun:test";
import { join } from "node:path";
import { cleanUpProjects, Project } from "../support/project.ts";
import { crate } from "../support/snippets.ts";
import { launchBrowser } from "./browser.ts";

cleanUpProjects();

const GROUPS = 120;

test("every printed id opens its group, through its link and through `show`", async () => {
  // Three groups share each value, so their code alone cannot tell them apart.
  const wordOf = (number) =>
    Bun.hash(String(number))
      .toString(26)
      .replace(/\d/g, (digit) => "qrstuvwxyz"[digit])
      .toUpperCase();
  const constantOf = (at) =>
    `pub const ${wordOf(at)}_${wordOf(-at - 1)}: usize = ${40_961 + 13 * Math.floor(at / 3)};\n`;
  const text = Array.from({ length: GROUPS }, (_, at) => constantOf(at)).join("");
  const shop = new Project(crate({ first: text, second: text }));
  const printed = [...shop.run(["scan", "--all"]).stdout.matchAll(/^ *\d+\. (\S+) .*\n +(\S+)/gm)];
  const expected = printed.map(([, id, location]) => [id, location]);
  expect(new Set(expected.map(([id]) => id)).size).toBe(GROUPS);

  const shown = expected.map(([id]) =>
    shop
      .run(["show", id])
      .stdout.match(/^(\S+).*?^(src\/\S+)/ms)
      ?.slice(1),
  );
  expect(shown).toEqual(expected);

  shop.write({ "report.html": shop.run(["scan", "--format", "html"]).stdout });
  const browser = await launchBrowser("chromium");
  try {
    const page = await browser.newPage();
    await page.goto(Bun.pathToFileURL(join(shop.root, "report.html")).href);
    const follow = async (links) => {
      const opened = [];
      // Backwards, so that the first link too leads somewhere new.
      for (const [id] of links.toReversed()) {
        location.hash = id;
        await new Promise((done) => addEventListener("hashchange", done, { once: true }));
        opened.unshift([...document.querySelectorAll("h2 code, .left .location")].map((each) => each.textContent));
      }
      return opened;
    };
    expect(await page.evaluate(follow, expected)).toEqual(expected);
  } finally {
    await browser.close();
  }
}, 300_000);
