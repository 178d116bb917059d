// The files with duplicates, those with the most duplicated lines first.

import { printable } from "../../base/text.ts";
import { isWithin } from "../scope.ts";
import { folderOf } from "../treemap.ts";
import { amount, withCommas } from "../wording.ts";
import { button, byId, element, keepingFocus, pathElement } from "./dom.ts";
import type { Chart } from "./map.ts";

const FILES_AT_ONCE = 50;

const list = byId("files");
let shownFolder = "";
let most = FILES_AT_ONCE;

export function showFiles(chart: Chart): void {
  const { files, totals, path: chosen, choose } = chart;
  // Choosing a file leaves the list as it is, so that the reader can go down it.
  const isFile = files.some((file) => file.path === chosen);
  const folder = !isFile ? chosen : isWithin(chosen, [shownFolder]) ? shownFolder : folderOf(chosen);
  if (folder !== shownFolder) [shownFolder, most, list.scrollTop] = [folder, FILES_AT_ONCE, 0];
  const ranked = files
    .filter(({ path }) => totals.has(path) && isWithin(path, [folder]))
    .map((file) => ({ ...file, duplicated: totals.get(file.path) as number }))
    .sort((a, b) => b.duplicated - a.duplicated);
  const rows = ranked.slice(0, most).map(({ path, lines, duplicated }, index): HTMLElement => {
    const cells = [
      pathElement(printable(path)),
      element("b", "", [withCommas(duplicated)]),
      element("span", "share", [`${Math.round((100 * duplicated) / lines)}%`]),
    ];
    const row = button("file-row", cells, () => choose(path === chosen ? folder : path), String(index));
    return Object.assign(row, { title: printable(path), ariaPressed: String(path === chosen) });
  });
  const showMore = (): void => {
    most *= 4;
    showFiles(chart);
  };
  if (ranked.length > most)
    rows.push(button("link", [`${amount(ranked.length - most, "more file")}…`], showMore, String(most)));
  byId("file-count").textContent = amount(ranked.length, "file");
  keepingFocus(list, () => list.replaceChildren(...rows));
}
