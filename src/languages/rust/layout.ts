// Answers the detector's questions about a Rust project.

import type { SourceFile } from "../../code/unit.ts";
import type { Layout } from "../language.ts";
import { fitsAsCall } from "./block-call.ts";
import { contrast } from "./contrast.ts";
import { CrateMap } from "./crate-map.ts";
import { Packages } from "./manifest.ts";
import { inheritedAllows } from "./module-allows.ts";
import { Names } from "./names.ts";
import { sharedHelper, whyNotCallable } from "./obstacles.ts";
import { reachSince } from "./reach.ts";
import { findRoute } from "./route.ts";
import { tokenListOf } from "./token-list.ts";

const STANDS_ALONE = /(^|\/)((examples?|benches|demos?)\/|build\.rs$)/;

export function rustLayout(files: SourceFile[], manifests: Map<string, string>): Layout {
  const crates = new CrateMap(files, new Packages(manifests));
  const names = new Names(crates);
  const alone = new Map<SourceFile, boolean>();
  return {
    language: "rust",
    nameOf: (site) => crates.nameOf(site),
    packageOf(site) {
      const name = crates.crateOf(site);
      return name && `crate ${name}`;
    },
    visibilityOf: ({ unit }) => unit.visibility || (unit.contract ? "pub" : "private"),
    isPublic: ({ unit }) => unit.visibility === "pub",
    isTest: (site) => crates.isTest(site),
    standsAlone: ({ file }) => alone.getOrInsertComputed(file, () => STANDS_ALONE.test(file.path)),
    inheritedAllows: () => inheritedAllows(files, crates),
    haveDictatedName(a, b) {
      if (a.word !== b.word) return false;
      if (a.contract !== "") return a.contract === b.contract;
      return a.name === "main" || (a.name === "new" && a.owner !== b.owner);
    },
    areAlternatives: (a, b) => crates.areCfgTwins(a, b),
    tokensOf: ({ file, unit }, span) => tokenListOf(file.syntax, unit, span),
    meaningOf: (site, name) => names.meaningOf(site, name),
    contrast: (copy, original) => contrast(names, copy, original),
    fitsAsCall: (user, block, helper) => fitsAsCall(names, user, block, helper),
    route: (user, item) => findRoute(crates, user, item),
    whyNotCallable: (user, item, isBlock) => whyNotCallable(crates, user, item, isBlock),
    sharedHelper: (copy, original) => sharedHelper(crates, copy, original),
    reachSince: (earlier) => reachSince(crates, files, earlier),
  };
}
