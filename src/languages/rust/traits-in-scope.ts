// Whether a method call can mean one thing in one module and another in the next, because other traits are in scope.

import { asBuffer } from "../../base/arrays.ts";
import { hashText } from "../../base/hash.ts";
import type { Site } from "../../code/unit.ts";
import { Role } from "../common/word-table.ts";
import type { Entry } from "./file-scopes.ts";
import { WORDS } from "./keywords.ts";
import type { Module } from "./modules.ts";
import { scopeOf, type Target } from "./name-lookup.ts";
import type { Names } from "./names.ts";
import type { Words } from "./token-list.ts";

/** The standard traits whose methods are chosen before a type's own. The others only add methods. */
const OVERRIDING = new Map([
  ["std::borrow::Borrow", ["borrow"]],
  ["std::borrow::BorrowMut", ["borrow_mut"]],
]);

const OVERRIDING_NAMES = new Set(Array.from(OVERRIDING.keys(), (id) => id.slice(id.lastIndexOf(":") + 1)));

/** What the most used traits of libraries supply, by the trait's name. Any other may supply anything. */
const SUPPLIES: [RegExp, RegExp][] = [
  [/::(Context|WrapErr)$/, /context|wrap_err/],
  [
    /^chrono.*::(TimeZone|Datelike|Timelike)$/,
    /^(with_|from_|timestamp|num_|year|month|day|week|ordinal|hour|minute|second)/,
  ],
  [/^base64.*::Engine$/, /^(en|de)code/],
  [/::Digest$/, /^(new|update|chain_update|finalize|digest|reset)/],
  [/^clap.*::(Parser|CommandFactory)$/, /^(try_)?(parse|update_from)|^command/],
  [
    /::(Colorize|OwoColorize|Stylize)$/,
    /black|red|green|yellow|blue|magenta|purple|cyan|white|color|bold|dim|italic|underline|normal/,
  ],
  [/::UnicodeWidth(Str|Char)$/, /^width/],
];

export function traitsAtOdds(names: Names, copy: Site, original: Site, { keys, roles }: Words): string | undefined {
  const [here, there] = [names.crates.moduleOf(copy), names.crates.moduleOf(original)];
  const methods = keys.flatMap((key, at) => {
    const isCalled = keys[at + 1] === "(" || keys[at + 1] === "::";
    const isMethod = roles[at] === "member" || (roles[at] === "free" && /[A-Z]\w*::[a-z]\w*$/.test(key));
    return isCalled && isMethod ? [key.slice(key.lastIndexOf(":") + 1)] : [];
  });
  if (here === there || methods.length === 0) return undefined;
  const [mine, theirs] = [traitsIn(names, here), traitsIn(names, there)];
  const onlyMine = [...mine.values()].filter(({ id }) => !theirs.has(id));
  const onlyTheirs = [...theirs.values()].filter(({ id }) => !mine.has(id));
  const supplied = ({ id, entry }: Target): string | undefined =>
    (entry?.members ?? OVERRIDING.get(id))?.find((name) => methods.includes(name));
  // A trait that only one side knows can supply the method there, but the other side's own `impl` is no rival.
  const isImplemented = ({ id }: Target): boolean =>
    [copy, original].some(({ unit }) => id.endsWith(`::${unit.contract}`));
  const [a, b] = [onlyMine, onlyTheirs].map((traits) =>
    traits
      .filter((each) => !isImplemented(each))
      .map(supplied)
      .find(Boolean),
  );
  const overriding = [...onlyMine, ...onlyTheirs]
    .filter(({ id }) => OVERRIDING.has(id))
    .map(supplied)
    .find(Boolean);
  const method =
    overriding ??
    [a, b].find((name) => name !== undefined && (a === b || WORDS.roleOf(hashText(name)) !== Role.Common));
  if (method) return `\`${method}\` can come from a trait that only one of the two modules has in scope`;
  // What a library's trait supplies is unknown. Each side compiles, so it takes one on each side to differ.
  const maySupply = (id: string): boolean => {
    const supplies = SUPPLIES.find(([name]) => name.test(id))?.[1];
    return !id.startsWith("std::") && methods.some((name) => supplies?.test(name) ?? true);
  };
  const [foreign, rival] = [onlyMine, onlyTheirs].map((traits) =>
    traits.find(({ id, entry }) => !entry && maySupply(id)),
  );
  if (!foreign || !rival || methods.every((name) => WORDS.roleOf(hashText(name)) === Role.Common)) return undefined;
  const [first, second] = [foreign, rival].map(({ id }) => id.replace(/@[^:]*/, ""));
  return `methods can come from \`${first}\` here, and from \`${second}\` there`;
}

const known = new WeakMap<Module, Map<string, Target>>();

/** By id. A library's name counts as a trait if the file imports it and never writes it again. */
function traitsIn(names: Names, start: Module): Map<string, Target> {
  const cached = known.get(start);
  if (cached) return cached;
  const traits = new Map<string, Target>();
  const modules = new Set([start]);
  for (const module of modules) {
    const source = asBuffer(module.file?.syntax.source ?? new Uint8Array(0));
    for (const [name, entries] of scopeOf(module)?.entries ?? []) {
      for (const entry of entries) {
        if (name === "*") {
          const from = names.lookup.sourceOf(module, entry);
          if (from.module && !from.entry) modules.add(from.module);
          else if (from.id.endsWith("::prelude")) traits.set(from.id, from);
        } else if (entry.kind === "trait" || importsTypeName(name, entry)) {
          const path = entry.kind === "use" ? entry.target : [name];
          const last = path.at(-1) as string;
          // Following an import means reading the files on its way.
          if (!names.crates.mayNameTrait(last) && !OVERRIDING_NAMES.has(last) && !isUnwritten(source, name, entry))
            continue;
          const target = names.lookup.resolve(module, path);
          if (
            target.entry ? target.entry.kind === "trait" : OVERRIDING.has(target.id) || isUnwritten(source, name, entry)
          )
            traits.set(target.id, target);
        }
      }
    }
  }
  known.set(start, traits);
  return traits;
}

export function importsTypeName(name: string, { kind }: Entry): boolean {
  return kind === "use" && /^(_$|[A-Z]\w*[a-z])/.test(name);
}

/** Whether the file does not write the name again after that entry. */
export function isUnwritten(source: Buffer, name: string, { byte }: Entry): boolean {
  return name === "_" || source.indexOf(name, source.indexOf(";", byte)) < 0;
}
