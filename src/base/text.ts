// Making a project's text safe to print.

const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** Spells out line breaks, terminal escapes and direction overrides, so that a name cannot pose as output. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);
}

/** Quotes one word for a POSIX shell, where it needs it. */
export function shellWord(word: string): string {
  return /^[\w./:=@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** At most `most` characters of the text, and a mark if there were more. */
export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text;
}

/** "1 file", "2 files". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Code between backticks, as Markdown writes it even where the code has backticks of its own. */
export function codeSpan(code: string): string {
  if (!code.includes("`")) return `\`${code}\``;
  const fence = "`".repeat(1 + Math.max(...Array.from(code.matchAll(/`+/g), ([run]) => run.length)));
  return `${fence} ${code} ${fence}`;
}
