// The words that Rust gives a meaning, and those that every Rust project uses.

import { hashText } from "../../base/hash.ts";
import { WordTable, wordsOf } from "../common/word-table.ts";

/** Keywords that say little about what code does, or that come and go when it is copied. */
const SILENT = wordsOf("let mut ref pub self crate super dyn move in fn const static return _ use unsafe extern where");
const SPOKEN = wordsOf(`
  as async await break continue else enum for if impl loop match mod struct trait type while Self macro_rules union`);

/** A small project has too little code to show that these are common. */
const COMMON = wordsOf(`
  Some None Ok Err Option Result String Vec Box Arc Rc HashMap HashSet Path PathBuf Default Error T true false
  str bool char u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64
  new default from into clone cloned copied to_string to_owned as_str as_ref as_deref as_mut unwrap expect ok ok_or
  ok_or_else unwrap_or unwrap_or_else unwrap_or_default map map_err and_then is_some is_none is_ok is_err is_empty len
  iter iter_mut into_iter filter collect get push insert contains format vec println eprintln write writeln fmt
  Formatter assert assert_eq assert_ne matches panic`);

/** Control flow, written with keywords or with combinators. */
const DECIDING = wordsOf(`
  if else for while loop match map map_err and_then filter ok ok_or_else unwrap_or unwrap_or_else unwrap_or_default`);

export const WORDS: WordTable = new WordTable({ silent: SILENT, spoken: SPOKEN, common: COMMON, deciding: DECIDING });

/** The text of each keyword, by its hash. `default` is one only before an item. */
export const KEYWORD_TEXT: Map<number, string> = new Map(
  [...SILENT, ...SPOKEN, "default"].map((word) => [hashText(word), word]),
);

const NAMED = [
  ...["as", "async", "cfg", "const", "else", "enum", "fn", "if", "impl", "in", "macro_rules", "mod", "mut", "path"],
  ...["macro_export", "pub", "ref", "self", "static", "struct", "trait", "type", "union", "use"],
] as const;

/** Hashes to compare tokens with. */
export const Word = Object.fromEntries(NAMED.map((word) => [word, hashText(word)])) as Record<
  (typeof NAMED)[number],
  number
>;
