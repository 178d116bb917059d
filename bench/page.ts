// Times the HTML page in a browser, on made-up groups. Usage: bun run bench:page [--groups N] [--browser NAME]

import { join } from "node:path";
import { parseArgs } from "node:util";
import { renderScan } from "../src/report/scan.ts";
import { BROWSERS, launchBrowser } from "../test/report/browser.ts";
import { manyGroups, WHOLE_SCAN } from "../test/report/findings.ts";
import { choose, runBenchmark, wholeNumber } from "./options.ts";
import { median } from "./speed/statistics.ts";

const RUNS = 5;
/** A control's id, and the value that it is given. */
const CHANGES = [
  ["search", "file"],
  ["search", "job_12"],
  ["search", ""],
  ["sort", "saves"],
];

/** Runs in the page. Changes a control, if one is given, and gives the milliseconds until the next frame is drawn. */
async function untilDrawn(id?: string, value?: string): Promise<number> {
  const began = id ? performance.now() : 0;
  if (id) Object.assign(document.getElementById(id), { value }).dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - began;
}

await runBenchmark(async (scratch) => {
  const { values } = parseArgs({
    options: { groups: { type: "string", default: "5000" }, browser: { type: "string" } },
  });
  const groups = wholeNumber("groups", values.groups, 2);
  const file = join(scratch, "report.html");
  const bytes = await Bun.write(file, await renderScan(manyGroups(groups), { ...WHOLE_SCAN, format: "html" }));
  console.log(`${groups} groups, ${(bytes / 1e6).toFixed(1)} MB; the median of ${RUNS} runs, to the next frame`);
  for (const name of choose("browser", values.browser, BROWSERS)) {
    const browser = await launchBrowser(name);
    const runs: number[][] = [];
    try {
      const page = await browser.newPage();
      while (runs.length < RUNS) {
        await page.goto("about:blank");
        await page.goto(Bun.pathToFileURL(file).href);
        const times = [await page.evaluate(untilDrawn)];
        for (const change of CHANGES) times.push(await page.evaluate(untilDrawn, ...change));
        runs.push(times);
      }
    } finally {
      await browser.close();
    }
    const labels = ["open", ...CHANGES.map(([id, value]) => `${id} "${value}"`)];
    const figures = labels.map((label, at) => `${label} ${Math.round(median(runs.map((times) => times[at])))} ms`);
    console.log(`${name}: ${figures.join(", ")}`);
  }
});
