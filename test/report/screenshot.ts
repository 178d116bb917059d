// Redraws docs/report.png from a made-up workspace of the test snippets. Usage: bun test/report/screenshot.ts

import { rmSync } from "node:fs";
import { join } from "node:path";
import { Project } from "../support/project.ts";
import { crate, edited, snippet, WORKSPACE } from "../support/snippets.ts";
import { launchBrowser } from "./browser.ts";

/** Stands for the rest of a file, so that the map has tiles of several sizes and shades. */
const rest = (lines) => "//\n".repeat(lines);
const DEPENDS = '[dependencies]\ncore_maps = { path = "../core_maps" }';
const CRATES = {
  core_maps: {
    stats: snippet("median") + rest(25),
    geo: snippet("great_circle") + snippet("reachable") + rest(110),
    text: snippet("edit_distance") + snippet("escape_markup") + snippet("roman") + rest(60),
    colour: snippet("parse_colour") + rest(30),
    tiles: rest(150),
    units: rest(45),
  },
  server: {
    wire: snippet("read_frame") + snippet("checksum") + rest(50),
    pages: snippet("escape_markup", { escape_markup: "escape_html" }) + snippet("roman") + rest(20),
    search: snippet("edit_distance", { edit_distance: "typo_count" }) + rest(100),
    logs: snippet("newest_log") + rest(45),
    routes: snippet("median", { median: "usual_time" }) + rest(110),
    auth: rest(70),
  },
  cli: {
    report: edited(
      snippet("median", { median: "typical_delay", readings: "delays" }),
      "    let centre",
      "    ordered.dedup();\n    let centre",
    ),
    upload: snippet("checksum") + snippet("read_frame", { read_frame: "read_reply" }) + rest(25),
    tail: snippet("newest_log", { newest_log: "latest" }) + rest(70),
    import: snippet("split_row") + rest(80),
    args: rest(95),
  },
};

const project = new Project({ "atlas/Cargo.toml": WORKSPACE });
for (const [name, modules] of Object.entries(CRATES)) {
  project.write(crate(modules, { name, folder: `atlas/crates/${name}/`, toml: name === "core_maps" ? "" : DEPENDS }));
}
const browser = await launchBrowser("chromium");
const page = await browser.newPage();
await page.setViewport({ width: 1360, height: 850 });
project.write({ "report.html": project.run(["scan", "atlas", "--format", "html"]).stdout });
await page.goto(Bun.pathToFileURL(join(project.root, "report.html")).href);
await page.$$eval(".item", (items) => items.find((item) => item.textContent.includes("3 places")).click());
await page.screenshot({ path: join(import.meta.dir, "../../docs/report.png") });
await browser.close();
rmSync(project.base, { recursive: true });
