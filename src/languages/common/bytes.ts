// What the bytes of source text are, in every language.

export const NEWLINE = 10;
export const SPACE = 32;
export const BACKSLASH = 92;
export const UNDERSCORE = 95;
const OPEN_BRACE = 123;

/** Every byte of a multi-byte character counts as a letter: outside strings and comments, nothing else is valid. */
export const IS_WORD_BYTE: Uint8Array = new Uint8Array(256).map((_, byte) =>
  byte >= 128 || /\w/.test(String.fromCharCode(byte)) ? 1 : 0,
);

/** In a string, the next byte after `at` that counts. The names in `{name}` do not: renaming changes those. */
export function nextInString(bytes: Uint8Array, at: number, end: number): number {
  let next = at + 1;
  if (bytes[at] === OPEN_BRACE) while (next < end && IS_WORD_BYTE[bytes[next]] === 1) next++;
  return next;
}
