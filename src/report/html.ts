// The HTML form of a scan: one page that needs no other file and no network.

import { printable } from "../base/text.ts";
import { type Findings, TYPE_NAMES } from "../code/findings.ts";
import { SCRIPT, STYLE } from "./page-assets.ts";
import { type PageOptions, pageDataOf } from "./page-data.ts";
import { ACTION_NAMES } from "./wording.ts";

const ORDER_NAMES = {
  "": "production first",
  score: "highest score",
  saves: "most lines saved",
  places: "most places",
};
/** By the scheme of their links, which all have one form. */
const EDITORS = { vscode: "VS Code", vscodium: "VSCodium", cursor: "Cursor", zed: "Zed" };

export function renderHtml(findings: Findings, options: PageOptions): string {
  const data = pageDataOf(findings, options);
  const project = Bun.escapeHTML(printable(data.project));
  // The project's text reaches the page only as JSON without a `<`, and the script sets it only as text.
  // Should that ever fail, the policy still lets nothing else run or load.
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  const policy = `default-src 'none'; script-src ${hashOf(SCRIPT)}; style-src ${hashOf(STYLE)}`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Duplicates in ${project}</title>
<style>${STYLE}</style>
<header>
  <h1>Duplicates in ${project}</h1>
  <p id="headline" aria-live="polite"></p>
  <p id="partial" hidden></p>
  <noscript>This page needs JavaScript. <code>precedent scan --all</code> lists the same groups.</noscript>
</header>
<nav id="stepper" aria-label="Groups">
  <button id="previous" type="button" aria-label="Previous group">‹</button>
  <button id="drawer" type="button" aria-expanded="false" aria-controls="side"></button>
  <button id="next" type="button" aria-label="Next group">›</button>
</nav>
<aside id="side">
  <form id="filters" autocomplete="off">
    <input id="search" type="search" placeholder="Search by path, name or id" aria-label="Search by path, name or id">
    <select id="type" aria-label="Type of copy">${choicesOf({ "": "every type" })}${choicesOf(TYPE_NAMES)}</select>
    <select id="action" aria-label="Action">${choicesOf({ "": "every action", ...ACTION_NAMES })}</select>
    <select id="sort" aria-label="Order">${choicesOf(ORDER_NAMES)}</select>
    <label><input id="production" type="checkbox"> production only</label>
    <button id="clear" type="button" hidden></button>
  </form>
  <div id="groups" role="listbox" tabindex="0" aria-label="Groups"><div id="rows" role="none"></div></div>
</aside>
<main id="pane">
  <details id="overview">
    <summary>Files</summary>
    <div id="charts">
      <section aria-label="Map of files">
        <div class="caption"><nav id="trail" aria-label="Folder"></nav><span id="legend">none<i></i>half duplicated</span></div>
        <div id="map"></div>
      </section>
      <section aria-label="Files by duplicated lines">
        <div class="caption"><span id="file-count"></span><span>duplicated lines</span></div>
        <div id="files"></div>
      </section>
    </div>
  </details>
  <article id="detail"></article>
</main>
<p id="toast" role="status"></p>
<dialog id="editor-dialog" aria-labelledby="editor-title">
  <form id="editor-form" method="dialog">
    <h2 id="editor-title">Open places in your editor</h2>
    <p>This page does not know where the project is. What you type stays in this browser, out of the file and its links.</p>
    <label>The project's folder <input id="root" required pattern="\\s*(\\/|[A-Za-z]:[\\\\\\/]).*" title="An absolute path" placeholder="/path/to/${project}"></label>
    <label>Editor <select id="editor">${choicesOf(EDITORS)}</select></label>
    <div class="buttons"><button id="editor-save">Save</button><button id="editor-forget" type="button">Forget</button><button id="editor-cancel" type="button">Cancel</button></div>
  </form>
</dialog>
<dialog id="manual-dialog" aria-labelledby="manual-title">
  <form method="dialog">
    <h2 id="manual-title">The browser gave no access to the clipboard. Copy this by hand:</h2>
    <textarea id="manual" readonly aria-labelledby="manual-title"></textarea>
    <div class="buttons"><button>Close</button></div>
  </form>
</dialog>
<script id="data" type="application/json">${json}</script>
<script type="module">${SCRIPT}</script>
</html>
`;
}

function choicesOf(names: Record<string, string>): string {
  return Object.entries(names)
    .map(([value, name]) => `<option value="${value}">${name}</option>`)
    .join("");
}

function hashOf(source: string): string {
  return `'sha256-${Bun.SHA256.hash(source, "base64")}'`;
}
