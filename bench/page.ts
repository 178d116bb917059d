// Times the HTML page in a browser, on made-up groups. Usage: bun run bench:page [--groups N] [--browser NAME]

import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Page } from "puppeteer-core";
import { renderScan } from "../src/report/scan.ts";
import { BROWSERS, launchBrowser } from "../test/report/browser.ts";
import { manyGroups, WHOLE_SCAN } from "../test/report/findings.ts";
import { figure, table } from "./markdown.ts";
import { choose, runBenchmark, wholeNumber } from "./options.ts";
import { median } from "./speed/statistics.ts";

interface Timing {
  wall: number;
  cpu: number;
}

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
  const labels = ["open", ...CHANGES.map(([id, value]) => `${id} "${value}"`)];
  const rows: string[][] = [];
  for (const name of choose("browser", values.browser, BROWSERS)) {
    const browser = await launchBrowser(name);
    const runs: Timing[][] = [];
    try {
      while (runs.length < RUNS) runs.push(await timeOnce(await browser.newPage(), file, name === "chromium"));
    } finally {
      await browser.close();
    }
    for (const clock of name === "chromium" ? (["wall", "cpu"] as const) : (["wall"] as const))
      rows.push([`${name}, ${clock}`, ...labels.map((_, at) => figure(median(runs.map((run) => run[at][clock]))))]);
  }
  console.log(table(["ms", ...labels], rows));
});

/** Only Chromium tells the CPU time of the page's thread, which a busy machine does not stretch. */
async function timeOnce(page: Page, file: string, hasCpu: boolean): Promise<Timing[]> {
  const session = hasCpu ? await page.createCDPSession() : undefined;
  await session?.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.goto(Bun.pathToFileURL(file).href);
  const timings: Timing[] = [];
  let spent = 0;
  for (const change of [[], ...CHANGES]) {
    const wall = await page.evaluate(untilDrawn, ...change);
    const metrics = (await session?.send("Performance.getMetrics"))?.metrics;
    const total = 1000 * (metrics?.find((metric) => metric.name === "ThreadTime")?.value ?? 0);
    timings.push({ wall, cpu: total - spent });
    spent = total;
  }
  await page.close();
  return timings;
}
