// Compares two named units of a project, whether or not a search would pair them.

import { sitesOf } from "../../src/code/sites.ts";
import { comparePair } from "../../src/detector/group/pair.ts";
import { wholeOf } from "../../src/detector/match/corpus.ts";
import { codebasesOf } from "./detector.ts";
import { crate } from "./snippets.ts";

/** `copy` and `original` are `path:name`. */
export async function compared(project, copy, original) {
  const [{ files, layout }] = await codebasesOf(project);
  const [a, b] = [copy, original].map((place) => {
    const [path, name] = place.split(":");
    const sites = sitesOf(files.find((file) => file.path === path));
    return wholeOf(sites.findLast(({ unit }) => unit.name === name));
  });
  return comparePair(layout, a, b, false);
}

/** The item `name` of one Rust module against that of another. */
export function comparedModules(copy, original, { name = "f", originalName = name, others = {} } = {}) {
  return compared(crate({ copy, original, ...others }), `src/copy.rs:${name}`, `src/original.rs:${originalName}`);
}
