// For each language: functions to build projects from, and the ways in which a file may be restyled.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crate, SNIPPETS, snippet } from "./snippets.ts";

/** By their names. Each is one function, with its signature on the first line. */
function snippetsOf(language) {
  const folder = join(import.meta.dir, `../../fixtures/${language}`);
  const files = readdirSync(folder).sort();
  return Object.fromEntries(files.map((file) => [file.split(".")[0], readFileSync(join(folder, file), "utf8")]));
}

export const TYPESCRIPT = snippetsOf("typescript");
export const PYTHON = snippetsOf("python");

const ANYWHERE = [
  (text) => text,
  (text) => text.replaceAll("\n", "\r\n"),
  (text) => `\uFEFF${text.replaceAll("    ", "\t")}`,
];

const filesOf = (pathOf) => (modules) =>
  Object.fromEntries(Object.entries(modules).map(([name, text]) => [pathOf(name), text]));

export const DIALECTS = [
  {
    snippets: SNIPPETS.map((name) => snippet(name)),
    files: crate,
    local: /(?<=let (?:mut )?)(?!mut\b)[a-z]\w*/g,
    extraLine: '    eprintln!("begun");',
    styles: [
      ...ANYWHERE,
      (text) => text.replace(/([;{])\n\s*/g, "$1 "),
      (text) => text.replaceAll(";\n", '; // “noted” { "\n\n'),
      (text) => text.replace(/(fn \w+\()(.*?)\) ->/g, "$1\n    $2,\n) /* gives */ ->"),
      (text) => `pub mod inner {\n${text}}\n`,
    ],
  },
  {
    snippets: Object.values(TYPESCRIPT),
    files: filesOf((name) => `web/${name}.ts`),
    local: /(?<=(?:let|const) )[a-z]\w*/g,
    extraLine: '  console.log("begun");',
    styles: [
      ...ANYWHERE,
      (text) => text.replaceAll('"', "'").replaceAll(";\n", "\n"),
      (text) => text.replaceAll(";\n", '; // “noted” { "\n\n'),
      (text) => text.replace(/^export (async )?function (\w+)(.*) \{$/gm, "export const $2 = $1$3 => {"),
      (text) => `export class Tools {\n${text.replace(/^export (async )?function/gm, "static $1")}}\n`,
      (text) => text.replace(/: (string|number)(\[\])*(?=[,) ])/g, ""),
    ],
  },
  {
    snippets: Object.values(PYTHON),
    files: filesOf((name) => `tools/${name}.py`),
    local: /(?<=^ +)[a-z]\w*(?= = )/gm,
    extraLine: '    print("begun")',
    styles: [
      ...ANYWHERE,
      (text) => text.replaceAll('"', "'").replaceAll("    ", "  "),
      (text) => text.replace(/^def .*\n/gm, '$&    """Does “its” job."""  # (\n'),
      (text) => text.replace(/^(def \w+\(\w+)(.*):$/gm, "$1: object$2 -> object:"),
      (text) => `class Tools:\n    pass\n${text.replace(/^def \w+\(/gm, "$&self, ").replace(/^(?=.)/gm, "    ")}`,
    ],
  },
];
