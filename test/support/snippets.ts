// Rust to build test projects from: a dozen unrelated functions, and crates to put them in.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const FOLDER = join(import.meta.dir, "../../fixtures/snippets");

/** Each snippet is one `pub fn` of this name. */
export const SNIPPETS = readdirSync(FOLDER)
  .map((file) => file.replace(".rs", ""))
  .sort();

/** `renames` maps whole words to their replacements. */
export function snippet(name, renames = {}) {
  let text = readFileSync(join(FOLDER, `${name}.rs`), "utf8");
  for (const [word, other] of Object.entries(renames)) text = edited(text, new RegExp(`\\b${word}\\b`, "g"), other);
  return text;
}

/** The statements of a snippet, without its signature and braces. */
export function statementsOf(name) {
  return snippet(name).split("\n").slice(1, -2).join("\n");
}

/** Replaces every occurrence, and fails if there is none: a test must not pass on an edit that never happened. */
export function edited(text, old, replacement) {
  const result = text.replaceAll(old, replacement);
  if (result === text) throw new Error(`nothing to replace: ${old}`);
  return result;
}

export function manifest(name, rest = "") {
  return `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${rest}\n`;
}

export const WORKSPACE = '[workspace]\nresolver = "2"\nmembers = ["crates/*"]\n';

/** The files of a library whose public modules hold these texts. `folder` ends in `/`; `toml` extends the manifest. */
export function crate(modules, { name = "atlas", folder = "", toml = "" } = {}) {
  const files = { [`${folder}Cargo.toml`]: manifest(name, toml), [`${folder}src/lib.rs`]: "" };
  for (const [module, text] of Object.entries(modules)) {
    files[`${folder}src/lib.rs`] += `pub mod ${module};\n`;
    files[`${folder}src/${module}.rs`] = text;
  }
  return files;
}
