// The HTML form of a scan: one page that needs no other file and no network.

import { printable } from "../base/text.ts";
import { type Findings, TYPE_NAMES } from "../code/findings.ts";
import { bundled } from "./page-assets.ts" with { type: "macro" };
import { pageDataOf } from "./page-data.ts";

const SCRIPT: string = bundled("main.ts");
const STYLE: string = bundled("style.css");

export function renderHtml(findings: Findings): string {
  const data = pageDataOf(findings);
  const project = Bun.escapeHTML(printable(data.project));
  const types = Object.entries(TYPE_NAMES).map(([type, name]) => `<option value="${type}">${name}</option>`);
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
  <noscript>This page needs JavaScript. <code>precedent scan --all</code> lists the same groups.</noscript>
</header>
<details id="overview" open>
  <summary>Files by length. Click a file or folder to filter. <span id="legend">none<i></i>half or more duplicated</span></summary>
  <div id="map"></div>
</details>
<form id="filters" autocomplete="off">
  <input id="search" type="search" placeholder="Filter by path, name or id" aria-label="Filter by path, name or id">
  <select id="type" aria-label="Kind of copy"><option value="">every kind</option>${types.join("")}</select>
  <select id="order" aria-label="Order">
    <option value="rank">best first</option><option value="saved">most lines saved</option><option value="places">most places</option>
  </select>
  <label><input id="production" type="checkbox"> production code only</label>
  <button id="folder" type="button" title="Show every file again" hidden></button>
</form>
<main>
  <div id="groups" role="listbox" tabindex="0" aria-label="Groups"></div>
  <article id="detail"></article>
</main>
<script id="data" type="application/json">${json}</script>
<script type="module">${SCRIPT}</script>
</html>
`;
}

function hashOf(source: string): string {
  return `'sha256-${Bun.SHA256.hash(source, "base64")}'`;
}
