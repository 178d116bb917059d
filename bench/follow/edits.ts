// Turns a `replace` item into edits of a crate's files, word for word and with no judgement.

import type { Unit } from "../../src/code/unit.ts";
import { rust } from "../../src/languages/rust/rust.ts";
import type { Files } from "../tree.ts";

export interface JsonPlace {
  path: string;
  start_line: number;
  name: string;
  kind: string;
}

export interface JsonGroup {
  action: string;
  advice: string;
  places: JsonPlace[];
}

/** Replaces a range of a file's bytes. */
export interface Edit {
  path: string;
  from: number;
  to: number;
  text: string;
}

export interface Item {
  group: JsonGroup;
  edits: Edit[];
  /** Puts a compile error where the copy stands, which shows whether the build includes it. */
  probe: Edit;
}

interface Located {
  path: string;
  unit: Unit;
  text(from: number, to: number): string;
}

const VISIBILITY = /^pub\s*(\([^)]*\))?\s*/;

/** Undefined where the advice names no path, or a place is a block, whose arguments it does not list. */
export async function itemOf(files: Files, group: JsonGroup, probeText: string): Promise<Item | undefined> {
  const [, steps = "", path] =
    /^(?:(.*), then )?(?:keep this .*? have it )?(?:call|use) `([^`]+)`/.exec(group.advice) ?? [];
  if (path === undefined || group.places.some(({ kind }, at) => at < 2 && kind === "block")) return undefined;
  const [copy, original] = await Array.fromAsync(group.places.slice(0, 2), (place) => locate(files, place));
  const at = copy.unit.startByte;
  return {
    group,
    edits: [...stepEdits(files, steps, original), copyEdit(copy, original, path, steps)],
    probe: { path: copy.path, from: at, to: copy.unit.endByte, text: `compile_error!("${probeText}");` },
  };
}

export function withEdits(files: Files, edits: Edit[]): Files {
  const result = new Map(files);
  // Where one item wants a module `pub(crate)` and another wants it `pub`, the second serves both.
  const ordered = edits.toSorted((a, b) => b.text.length - a.text.length);
  const distinct = new Map(ordered.map((edit) => [`${edit.path} ${edit.from} ${edit.to}`, edit])).values();
  for (const { path, from, to, text } of [...distinct].sort((a, b) => b.from - a.from || b.to - a.to)) {
    const bytes = Buffer.from(result.get(path) as string);
    result.set(path, `${bytes.subarray(0, from)}${text}${bytes.subarray(to)}`);
  }
  return result;
}

async function locate(files: Files, { path, start_line, name }: JsonPlace): Promise<Located> {
  const source = Buffer.from(files.get(path) as string);
  const { units } = await (await rust.loadParser()).parse(source, ".rs");
  const unit = units.find(
    (each) => each.startLine === start_line && each.name !== "" && name.endsWith(each.name),
  ) as Unit;
  return { path, unit, text: (from, to) => source.toString("utf8", from, to) };
}

/** A function's body becomes the call. Any other item goes, and an import sends its users to the original. */
function copyEdit({ path, unit, text }: Located, original: Located, target: string, steps: string): Edit {
  const { startByte, bodyByte, endByte, docStartByte } = unit;
  if (unit.kind === "function") {
    // A parameter without a name gets one, so that it can be passed on.
    const head = text(startByte, unit.resultByte).replace(/\b_(?=\s*:)/g, (_, at: number) => `_${at}`);
    return {
      path,
      from: startByte,
      to: endByte,
      text: `${head}${text(unit.resultByte, bodyByte)}{ ${callTo(target, head)} }`,
    };
  }
  if (unit.owner !== "") return { path, from: bodyByte, to: endByte, text: `${target};` };
  const conditions = text(docStartByte, startByte).match(/^\s*#\[cfg\(.*\)\]/gm) ?? [];
  const isPublic = original.unit.visibility === "pub" || steps.endsWith("`pub`");
  const visibility = unit.visibility === "pub" && !isPublic ? "pub(crate)" : unit.visibility;
  // The text before an item can begin with its file's inner attributes, which stay.
  const inner = text(docStartByte, startByte).match(/^\s*(\/\/!|#!\[).*/gm) ?? [];
  const statement = `#[allow(unused_imports)] ${visibility} use ${target.replace("!", "")} as ${unit.name};`;
  return { path, from: docStartByte, to: endByte, text: ["", ...inner, ...conditions, statement].join("\n") };
}

/** `head` is a signature up to the end of its parameters. */
function callTo(target: string, head: string): string {
  const plain = head.replace(rust.comments, "").replace(VISIBILITY, "");
  const [, generics = "", parameters] =
    /fn\s+\w+\s*(?:<(.*?)>\s*(?=\(\s*(?:&|\)|self|mut |\w+\s*:)))?\((.*)\)\s*$/s.exec(plain) ?? [];
  const namesIn = (list: string): string[] =>
    topLevel(list).map((each) =>
      each
        .replace(/:(?!:).*/s, "")
        .replace(/^&\s*('\w+\s*)?(?=(mut )?self)/, "")
        .replace(/\b(mut|const) /g, "")
        .trim(),
    );
  const types = namesIn(generics).filter((name) => !name.startsWith("'"));
  const values = namesIn(parameters).filter((name) => name !== "self" || !target.startsWith("self."));
  const call = `${target}${types.length > 0 ? `::<${types.join(", ")}>` : ""}(${values.join(", ")})`;
  if (/^[^(]*\basync\b/.test(plain)) return `${call}.await`;
  return /^[^(]*\bunsafe\b/.test(plain) ? `unsafe { ${call} }` : call;
}

function topLevel(list: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const character of list.replaceAll("->", "")) {
    depth += Number("([{<".includes(character)) - Number(")]}>".includes(character));
    if (character === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

function stepEdits(files: Files, steps: string, { path, unit, text }: Located): Edit[] {
  const edits: Edit[] = [];
  const [, hidden = "", reach] = /make (.*?) `(pub|pub\(crate\))`/.exec(steps) ?? [];
  for (const [, isModule, name] of hidden.matchAll(/(module )?`([\w#]+)`/g)) {
    if (isModule || name !== unit.name)
      edits.push(declarationEdit(files, path, isModule ? "mod" : "struct|enum", name, reach));
    else {
      const to = unit.startByte + (VISIBILITY.exec(text(unit.startByte, unit.bodyByte))?.[0].length ?? 0);
      edits.push({ path, from: unit.startByte, to, text: `${reach} ` });
    }
  }
  const below = /add `(.+?;)` below the macro/.exec(steps)?.[1];
  if (below) edits.push({ path, from: unit.endByte, to: unit.endByte, text: `\n${below}` });
  const attribute = /mark `\w+!` `(.+?)`/.exec(steps)?.[1];
  if (attribute) edits.push({ path, from: unit.startByte, to: unit.startByte, text: `${attribute}\n` });
  return edits;
}

/** The declaration in the original's own file, or else in the file nearest above it. */
function declarationEdit(files: Files, near: string, keywords: string, name: string, reach: string): Edit {
  const declaration = new RegExp(`(?<=^[ \\t]*)(pub(\\([^)]*\\))? )?(?=(${keywords}) ${name}\\b)`, "m");
  const homeOf = (path: string): string => path.replace(/((mod|lib|main)\.rs|\.rs)$/, "");
  const above = [...files.keys()]
    .filter((path) => near.startsWith(homeOf(path)))
    .sort((a, b) => homeOf(b).length - homeOf(a).length);
  const path = [near, ...above, ...files.keys()].find((each) => declaration.test(files.get(each) as string)) ?? near;
  const source = files.get(path) as string;
  const found = declaration.exec(source);
  const from = Buffer.byteLength(source.slice(0, found?.index ?? 0));
  return { path, from, to: from + (found?.[0].length ?? 0), text: found ? `${reach} ` : "" };
}
