// Passes a `precedent: allow` comment on from a `mod` declaration to the files of that module.

import { allowOver } from "../../code/allows.ts";
import type { SourceFile } from "../../code/unit.ts";
import type { InheritedAllow } from "../language.ts";
import type { CrateMap } from "./crate-map.ts";
import { declarationsOf } from "./declarations.ts";
import type { Module } from "./modules.ts";

/** By path. Without such a comment, no module tree is read. */
export function inheritedAllows(files: SourceFile[], crates: CrateMap): Map<string, InheritedAllow> {
  const found = new Map<string, InheritedAllow>();
  const visit = (module: Module, outer: InheritedAllow | undefined): void => {
    for (const child of module.children) {
      const nearest = (child.file !== module.file && commentOn(child)) || outer;
      if (!child.isDeclared) continue;
      if (nearest && child.file && child.file !== module.file) found.set(child.file.path, nearest);
      for (const { file } of nearest ? child.included : []) found.set(file.path, nearest as InheritedAllow);
      visit(child, nearest);
    }
  };
  const keepsModule = ({ syntax }: SourceFile): boolean =>
    syntax.allows.length > 0 && declarationsOf(syntax).modules.some((each) => !each.isInline && each.allowedAt);
  for (const file of files) if (keepsModule(file) && !found.has(file.path)) visit(crates.homeOf(file), undefined);
  return found;
}

function commentOn({ allowedAt }: Module): InheritedAllow | undefined {
  if (!allowedAt) return undefined;
  const { file, line } = allowedAt;
  const allow = allowOver(file.syntax.allows, { startLine: line, endLine: line });
  return allow && { path: file.path, allow };
}
