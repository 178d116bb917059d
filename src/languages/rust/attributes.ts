// Reads the attributes in front of an item or statement.

import { hashRange, hashText } from "../../base/hash.ts";
import { implies } from "./cfg.ts";
import { Word } from "./keywords.ts";
import { Kind, type Tokens } from "./tokens.ts";

const TEST_ATTRIBUTE = /^(\w+::)*(test|bench|rstest|test_case|quickcheck|proptest|\w+_test)$/;

const CFG_ATTR = hashText("cfg_attr");
const MOST_CONDITIONS = 32;
/** In bytes. */
const LONGEST_CONDITION = 4000;

export interface Attributes {
  start: number;
  /** The first token after them. */
  end: number;
  cfgs: string[];
  /** From `#![cfg(…)]`, which applies to what encloses it. */
  innerCfgs: string[];
  /** From `#[path]` and `#[cfg_attr(…, path)]`, in order. The first whose condition holds counts. */
  paths: { path: string; cfg: string | undefined }[];
  isTestCase: boolean;
  exportsMacro: boolean;
}

export function readAttributes(tokens: Tokens, from: number): Attributes {
  const { kinds } = tokens;
  const found: Attributes = {
    start: from,
    end: from,
    cfgs: [],
    innerCfgs: [],
    paths: [],
    isTestCase: false,
    exportsMacro: false,
  };
  for (let next = tokens.afterAttribute(from); next > found.end; next = tokens.afterAttribute(next)) {
    const isInner = kinds[found.end + 1] === Kind.Bang;
    const name = found.end + (isInner ? 3 : 2);
    let nameEnd = name;
    while (kinds[nameEnd] === Kind.Word || kinds[nameEnd] === Kind.PathSeparator) nameEnd++;
    if (tokens.isWord(name, Word.cfg)) {
      const cfgs = isInner ? found.innerCfgs : found.cfgs;
      if (cfgs.length < MOST_CONDITIONS) cfgs.push(conditionIn(tokens, name + 2, next - 2));
    } else if (tokens.isWord(name, Word.macro_export)) found.exportsMacro = true;
    else if (isPath(tokens, name)) found.paths.push({ path: stringAt(tokens, name + 2), cfg: undefined });
    else if (tokens.isWord(name, CFG_ATTR)) found.paths.push(...conditionalPaths(tokens, name + 1));
    else if (TEST_ATTRIBUTE.test(tokens.joined(name, nameEnd))) found.isTestCase = true;
    found.end = next;
  }
  return found;
}

/** The files that a `mod` may stand for, each with its further conditions. Without a path it is the usual one. */
export function filesOf({ paths }: Attributes, isInline: boolean): { path: string | undefined; cfgs: string[] }[] {
  if (isInline) return [{ path: paths[0]?.path, cfgs: [] }];
  const files = [];
  const failed: string[] = [];
  for (const { path, cfg } of paths.slice(0, MOST_CONDITIONS)) {
    if (cfg === undefined) return [...files, { path, cfgs: failed }];
    files.push({ path, cfgs: [...failed.filter((each) => !implies([cfg], each)), cfg] });
    failed.push(`not(${cfg})`);
  }
  return [...files, { path: undefined, cfgs: failed }];
}

export function stringAt(tokens: Tokens, at: number): string {
  return tokens.text(at).replace(/^r?#*"|"#*$/g, "");
}

function isPath(tokens: Tokens, at: number): boolean {
  return tokens.isWord(at, Word.path) && tokens.kinds[at + 2] === Kind.Text;
}

function conditionalPaths(tokens: Tokens, opener: number): Attributes["paths"] {
  let comma = 0;
  for (let at = opener + 1; at < tokens.lasts[opener]; at = tokens.lasts[at] + 1) {
    if (tokens.kinds[at] !== Kind.Comma) continue;
    comma ||= at;
    if (isPath(tokens, at + 1))
      return [{ path: stringAt(tokens, at + 3), cfg: conditionIn(tokens, opener + 1, comma) }];
  }
  return [];
}

/** A very long condition counts as one option of its own. */
function conditionIn(tokens: Tokens, from: number, to: number): string {
  const isLong = tokens.starts[to] - tokens.starts[from] > LONGEST_CONDITION;
  return isLong ? `…${hashRange(tokens.hashes, from, to)}` : tokens.joined(from, to);
}
