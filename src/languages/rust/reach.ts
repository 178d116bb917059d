// Tells how far an edit reaches. One that only changes code, or which functions and constants there are, reaches no
// further than their names. Any other may change what any path means.

import { asBuffer } from "../../base/arrays.ts";
import type { Site, SourceFile, Syntax, Unit } from "../../code/unit.ts";
import { editedFiles } from "../common/edited-files.ts";
import type { Reach } from "../language.ts";
import type { CrateMap } from "./crate-map.ts";
import { declarationsOf } from "./declarations.ts";
import { type Entry, scopesOf } from "./file-scopes.ts";
import { importsTypeName, isUnwritten } from "./traits-in-scope.ts";
import { PRIMITIVES } from "./variables.ts";

export function reachSince(crates: CrateMap, files: SourceFile[], earlier: SourceFile[]): Reach | undefined {
  const pairs = editedFiles(files, earlier);
  if (!pairs) return undefined;
  const [edited, implemented] = [new Set<string>(), new Set<string>()];
  for (const versions of pairs) {
    const [now, before] = versions.map(({ syntax }) => outlineOf(syntax));
    if (!Bun.deepEquals(now.frame, before.frame)) return undefined;
    for (const name of new Set([...now.values.keys(), ...before.values.keys()]))
      if (now.values.get(name) !== before.values.get(name)) edited.add(name);
    for (const { syntax } of versions)
      for (const { header } of scopesOf(syntax).implementations) for (const word of header) implemented.add(word);
  }
  const names = [...edited];
  if (names.some((name) => crates.mayNameTrait(name)) || files.some(({ syntax }) => meetsUnasked(syntax, names)))
    return undefined;
  // What is imported under another name may be one of them.
  const mayBeAlias = (name: string): boolean => edited.size > 0 && crates.mayNameTrait(name) && !PRIMITIVES.has(name);
  const isEdited = (name: string): boolean => edited.has(name) || mayBeAlias(name);
  // A type's `impl`s may stand in any file, and its attributes may name functions.
  const reachesType = ({ file, unit }: Site): boolean =>
    implemented.has(unit.name) ||
    (edited.size > 0 && textOf(file.syntax, { ...unit, startByte: unit.docStartByte }).includes('"'));
  return {
    hasName: (path) => isEdited(path.slice(path.lastIndexOf(":") + 1)),
    hasSite: (site) => edited.has(site.unit.name) || (site.unit.kind === "type" && reachesType(site)),
  };
}

/** What other files can learn of this one: of each function and constant, by its name; and all the rest. */
function outlineOf(syntax: Syntax): { values: Map<string, string>; frame: unknown[] } {
  const { modules, reexports, cfgs } = declarationsOf(syntax);
  const source = asBuffer(syntax.source);
  const values = new Map<string, string>();
  const frame: unknown[] = [modules, reexports, cfgs, source.toString("latin1").match(/#!?\[macro_use\][^;{]*/g)];
  const add = (name: string, isValue: boolean, facts: unknown[]): void => {
    if (isValue) values.set(name, `${values.get(name) ?? ""}${JSON.stringify(facts)}`);
    else frame.push([name, facts]);
  };
  for (const [module, { entries, hasMacroCall }] of scopesOf(syntax).modules) {
    frame.push([module, hasMacroCall]);
    for (const [name, named] of entries)
      for (const entry of named) {
        const { kind, visibility, target, members } = entry;
        const mayBeTrait = importsTypeName(name, entry) && isUnwritten(source, name, entry);
        add(name, namesValue(name, entry), [module, kind, visibility, target, members, mayBeTrait]);
      }
  }
  for (const unit of syntax.units) {
    const { kind, name, scopes, owner, within, visibility } = unit;
    const facts = [kind, scopes, owner, within, visibility, kind === "macro" && textOf(syntax, unit)];
    add(name, kind === "function" || kind === "constant", facts);
  }
  return { values, frame };
}

/** A constant with a small letter in its name could be taken for a variable, or for a trait. */
function namesValue(name: string, { kind }: Entry): boolean {
  return kind === "fn" || ((kind === "const" || kind === "static") && name === name.toUpperCase());
}

/** Whether the file has something that an answer looks up on its own account, and that one of the names could hide. */
function meetsUnasked(syntax: Syntax, names: string[]): boolean {
  const isMet = (unit: Unit): boolean =>
    unit.kind === "macro"
      ? names.some((name) => textOf(syntax, unit).includes(name))
      : unit.kind === "constant" && names.includes(unit.name) && unit.name !== unit.name.toUpperCase();
  return (
    names.length > 0 &&
    (declarationsOf(syntax).modules.some(({ name }) => names.includes(name)) || syntax.units.some(isMet))
  );
}

function textOf({ source }: Syntax, { startByte, endByte }: Unit): string {
  return asBuffer(source).toString("utf8", startByte, endByte);
}
