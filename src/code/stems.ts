// Splits names and prose into words, and gives words of one meaning one number.

import { stemmer } from "stemmer";
import { STOP_WORDS, SYNONYMS } from "../../config/words.ts";
import { HASH_SEED, hashByte, hashText } from "../base/hash.ts";

/** For a word that says nothing. */
export const NO_STEM = 0;

const SLOTS = 1 << 16;
const LONGEST_WORD = 32;
const LETTER = /[\p{L}\p{M}]/u;
/** These scripts put no space between words, so each character counts as one. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** Stemming is slow, and a project has few distinct words: the last answer for each slot is kept. */
const slotWords = new Int32Array(SLOTS);
const slotStems = new Int32Array(SLOTS);
let lists: { stopWords: Set<string>; synonyms: Map<string, string> } | undefined;

/** Maps each word of each line to the line's first. */
export function firstOfEachLine(lines: string, normal: (word: string) => string): Map<string, string> {
  const rows = lines.trim().split("\n");
  return new Map(
    rows.flatMap((row) => {
      const words = row.trim().split(" ").map(normal);
      return words.map((word) => [word, words[0]]);
    }),
  );
}

export function stemOf(word: string): number {
  lists ??= { stopWords: new Set(STOP_WORDS.split(/\s+/)), synonyms: firstOfEachLine(SYNONYMS, stemmer) };
  const lower = word.toLowerCase();
  if (lists.stopWords.has(lower) || lower.length > LONGEST_WORD) return NO_STEM;
  // The stemmer leaves `slugify` apart from `slug`.
  const stem = stemmer(lower.replace(/(?<=.{4})if(y|ied|ies)$/, ""));
  return hashText(lists.synonyms.get(stem) ?? stem);
}

/** Calls `add` for each word before the offset. `HTTPServer2` and `http_server` have the same. */
export function eachStem(text: string, to: number, add: (stem: number) => void): void {
  for (let at = 0; at < to; ) {
    let code = text.charCodeAt(at);
    if (code < 128 && !isLower(code | 32)) {
      at++;
      continue;
    }
    const start = at;
    let hash = HASH_SEED;
    for (; at < to && code >= 65 && code <= 90; code = codeAt(text, ++at)) {
      const next = codeAt(text, at + 1);
      // The last capital of a run begins the next word, unless that is only the `s` of a plural.
      if (at > start && isLower(next) && !(next === 115 && !isLower(codeAt(text, at + 2)))) break;
      hash = hashByte(hash, code | 32);
    }
    for (; at < to && (isLower(code) || (code > 127 && isSpacedLetter(text[at]))); code = codeAt(text, ++at))
      hash = hashByte(hash, code);
    if (at === start) {
      at++;
      if (!UNSPACED.test(text[start])) continue;
      hash = hashByte(hash, code);
    } else if (at === start + 1) continue;
    const slot = (hash ^ (hash >>> 16)) & (SLOTS - 1);
    if (slotWords[slot] !== hash) {
      slotWords[slot] = hash;
      slotStems[slot] = stemOf(text.slice(start, at));
    }
    if (slotStems[slot] !== NO_STEM) add(slotStems[slot]);
  }
}

/** 0 past the end. One read out there would make the engine compile every read as a slow call. */
function codeAt(text: string, at: number): number {
  return at < text.length ? text.charCodeAt(at) : 0;
}

/** Each once. For a name or a line, not for long text. */
export function stemsIn(text: string): number[] {
  const stems: number[] = [];
  eachStem(text, text.length, (stem) => stems.includes(stem) || stems.push(stem));
  return stems;
}

function isLower(code: number): boolean {
  return code >= 97 && code <= 122;
}

function isSpacedLetter(character: string): boolean {
  return LETTER.test(character) && !UNSPACED.test(character);
}
