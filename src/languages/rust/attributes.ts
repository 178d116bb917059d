// Reads the attributes in front of an item or statement.

import { hashRange } from "../../base/hash.ts";
import { Word } from "./keywords.ts";
import { Kind, type Tokens } from "./tokens.ts";

const TEST_ATTRIBUTE = /^(\w+::)*(test|bench|rstest|test_case|quickcheck|proptest|\w+_test)$/;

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
  path: string | undefined;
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
    path: undefined,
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
    else if (tokens.isWord(name, Word.path) && kinds[name + 2] === Kind.Text) {
      found.path = tokens.text(name + 2).replace(/^r?#*"|"#*$/g, "");
    } else if (TEST_ATTRIBUTE.test(tokens.joined(name, nameEnd))) found.isTestCase = true;
    found.end = next;
  }
  return found;
}

/** A very long condition counts as one option of its own. */
function conditionIn(tokens: Tokens, from: number, to: number): string {
  const isLong = tokens.starts[to] - tokens.starts[from] > LONGEST_CONDITION;
  return isLong ? `…${hashRange(tokens.hashes, from, to)}` : tokens.joined(from, to);
}
