// What can set two Rust items apart although their tokens and names are the same.

import { asBuffer } from "../../base/arrays.ts";
import type { Site, Unit } from "../../code/unit.ts";
import { COMMENTS } from "./docs.ts";
import { scopesOf } from "./file-scopes.ts";
import { chainOf } from "./modules.ts";
import type { Names } from "./names.ts";
import { HARMLESS_ATTRIBUTE, tokenListOf, type Words } from "./token-list.ts";
import { traitsAtOdds } from "./traits-in-scope.ts";
import { PRIMITIVES } from "./variables.ts";

/** The route deals with these. */
const ROUTE_ATTRIBUTE = /^(cfg\(|macro_export)/;
/** On a function, these say how it runs. Any other may register it somewhere, and then it cannot go. */
const OWN_BUSINESS = /^(track_caller|target_feature|cfg_attr|test$|(\w+::)*test\b)/;
/** A static made of these alone cannot change. */
const FROZEN = /^(LazyLock|Lazy|Regex|RegexSet|String|Vec|Option|Hash(Map|Set)|BTree(Map|Set)|Duration|Map|Set)$/;
const PATH_IN_ATTRIBUTE = /\b(?:default|with|\w+_with|skip_serializing_if|from|try_from|into)\s*=\s*"([\w:]+)"/g;
const DEEPEST_MACRO = 4;

const known = new WeakMap<Unit, Words>();

/** A phrase for the note, in which "it" is the original. */
export function contrast(names: Names, copy: Site, original: Site): string | undefined {
  const [mine, theirs] = [copy, original].map(tokensOf);
  const isOnePackage = names.crates.moduleOf(copy).crate.owner === names.crates.moduleOf(original).crate.owner;
  if (!isOnePackage && mine.keys.some((key) => /^# .*\bcfg.*\b(feature|test)\b/.test(key)))
    return "each crate decides its own `cfg` conditions";
  const hidden = hiddenNames(names, copy, mine).find(
    (name) => names.targetOf(copy, name).id !== names.targetOf(original, name).id,
  );
  const constant = constantInPattern(names, copy, mine) ?? constantInPattern(names, original, theirs);
  const reasons = [
    attributesAtOdds(copy, original),
    stateIn(copy, mine),
    copy.unit.kind === "type" && typesAtOdds(names, copy, original, theirs),
    hidden && `\`${hidden}\`, which a macro or attribute uses, is not the same in both`,
    constant && `\`${constant}\` is a constant, and no variable`,
    traitsAtOdds(names, copy, original, mine),
  ];
  return reasons.filter(Boolean).join("; ") || undefined;
}

/** Each scan in a watcher asks about the same few units again. */
function tokensOf({ file, unit }: Site): Words {
  return known.getOrInsertComputed(unit, () => {
    const { keys, roles } = tokenListOf(file.syntax, unit, unit);
    return { keys, roles };
  });
}

function textOf({ file }: Site, from: number, to: number): string {
  return new TextDecoder().decode(file.syntax.source.subarray(from, to));
}

/** Each derived trait counts as an attribute of its own. */
function attributesOf(site: Site): string[] {
  const pieces = new RegExp(`("(?:[^"\\\\]|\\\\[^])*")|${COMMENTS.source}|\\s+`, "g");
  const text = textOf(site, site.unit.docStartByte, site.unit.docEndByte).replace(pieces, "$1").replaceAll(",)", ")");
  return Array.from(text.matchAll(/#\[((?:"(?:[^"\\]|\\.)*"|[^"])*?)\](?=#|$)/gs), ([, inside]) => inside)
    .filter((each) => !HARMLESS_ATTRIBUTE.test(each) && !ROUTE_ATTRIBUTE.test(each))
    .flatMap(
      (each) =>
        /^derive\((.*)\)$/
          .exec(each)?.[1]
          .split(",")
          .map((name) => `derive(${name})`) ?? each,
    );
}

function attributesAtOdds(copy: Site, original: Site): string | undefined {
  const [mine, theirs] = [attributesOf(copy), attributesOf(original)];
  const added = mine.filter((each) => !theirs.includes(each));
  const lacking = theirs.filter((each) => !mine.includes(each) && !each.startsWith("derive("));
  const written = (all: string[]): string =>
    `\`#[${all.join("] #[").replaceAll(/(?<=derive\([^)]*)\)\] #\[derive\(/g, ", ")}]\``;
  const changes = [added.length > 0 && `adds ${written(added)}`, lacking.length > 0 && `lacks ${written(lacking)}`];
  if (changes.some(Boolean)) return changes.filter(Boolean).join("; ");
  const binding = copy.unit.kind === "type" ? undefined : mine.find((each) => !OWN_BUSINESS.test(each));
  return binding && `\`#[${binding}]\` applies to each under its own name`;
}

function stateIn(site: Site, { keys, roles }: Words): string | undefined {
  for (let at = keys.indexOf("static"); at >= 0; at = keys.indexOf("static", at + 1)) {
    const colon = keys.indexOf(":", at);
    const end = keys.indexOf("=", at);
    const parts = keys.slice(colon, end).filter((_, offset) => /free|member/.test(roles[colon + offset]));
    const type = parts.map((path) => path.split("::").at(-1) as string);
    // Inside a function, a pattern that is compiled once is a cache.
    const isCache = site.unit.kind === "function" && /^Once(Lock|Cell),Regex$/.test(type.join());
    if (keys[at + 1] === "mut" || !(isCache || type.every((name) => PRIMITIVES.has(name) || FROZEN.test(name))))
      return `each has its own state in \`${keys[colon - 1]}\``;
  }
  return undefined;
}

/** Once the copy is gone, its users meet the original's name, fields and `impl`s. */
function typesAtOdds(names: Names, copy: Site, original: Site, { keys }: Words): string | undefined {
  if (keys[0] === "type") return undefined;

  // Searching the whole crate is for where nothing else stands in the way.
  const isRenamed = copy.unit.name !== original.unit.name;
  if (implementationsOf(names, copy, !isRenamed).length > 0)
    return "this type has `impl`s of its own, which would have to be merged";
  if (isRenamed) return "their names make them two types, which the compiler keeps apart";
  if (implementationsOf(names, original, true).some((header) => header.includes("Drop")))
    return "lacks its `impl Drop`";
  const [from, to] = [names.crates.moduleOf(copy), names.crates.moduleOf(original)];
  if (keys[0] === "enum" || to === from.crate.root || chainOf(from).includes(to)) return undefined;
  const body = textOf(original, original.unit.bodyByte, original.unit.endByte).replace(COMMENTS, "");
  const open = body.match(from.crate === to.crate ? /\bpub(\(crate\))?\s/g : /\bpub\s/g) ?? [];
  const fields = keys.includes("{")
    ? keys.slice(keys.indexOf("{")).filter((key) => key === ":")
    : ["", ...keys.filter((key) => key === ",")];
  return open.length < fields.length && keys.length > 3
    ? "the existing type's fields are not all visible here"
    : undefined;
}

/** The headers of the `impl`s in its file, or in its whole crate, that name the type. */
function implementationsOf(names: Names, site: Site, isInCrate: boolean): string[][] {
  const { name } = site.unit;
  const home = names.crates.moduleOf(site);
  const files = new Set([site.file, ...(isInCrate ? home.crate.parts : []).map(({ file }) => file)]);
  const { id } = names.targetOf(site, name);
  return [...files].flatMap((file) => {
    const { source, units } = file.syntax;
    if (!asBuffer(source).includes(name)) return [];
    const named = scopesOf(file.syntax).implementations.filter(({ header }) => header.includes(name));
    return named.flatMap(({ header, startByte, endByte }) => {
      const member =
        units.find((unit) => startByte < unit.startByte && unit.endByte <= endByte) ?? units[units.length - 1];
      const isPath = header[header.indexOf(name) - 1] === "::";
      return isPath || names.targetOf({ file, unit: member }, name).id === id ? [header] : [];
    });
  });
}

/** The names that the unit uses without writing them as code: through the project's macros, and in attributes. */
function hiddenNames(names: Names, site: Site, list: Words): string[] {
  const { docStartByte, endByte, kind } = site.unit;
  const text = kind === "type" ? textOf(site, docStartByte, endByte) : "";
  const hidden = new Set(Array.from(text.matchAll(PATH_IN_ATTRIBUTE), ([, path]) => path));
  let macros = list.keys.filter((key, at) => list.roles[at] === "free" && key.endsWith("!"));
  for (let depth = 0; depth < DEEPEST_MACRO && macros.length > 0; depth++) {
    const used = [...new Set(macros)].flatMap((name) => {
      const macro = names.meaningOf(site, name);
      if (typeof macro !== "object") return [];
      const { keys, roles } = tokensOf(macro);
      return keys.filter((_, at) => roles[at] === "member" && keys[at - 1] !== "." && roles[at - 2] !== "variable");
    });
    macros = used.filter((name) => name.endsWith("!") && !hidden.has(name));
    for (const name of used) hidden.add(name);
  }
  return [...hidden];
}

/** In a pattern, a name that a constant has is that constant, whatever its case. */
function constantInPattern(names: Names, site: Site, { keys, roles }: Words): string | undefined {
  const variables = new Set(keys.filter((key, at) => roles[at] === "variable" && /^[a-z_]/.test(key)));
  return site.unit.kind === "macro"
    ? undefined
    : [...variables].find((name) => names.targetOf(site, name).entry?.kind === "const");
}
