// What editing a user's text in place takes, whatever its format.

export function splice(text: string, start: number, end: number, inserted: string): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

export function lineEndOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

/** A byte order mark becomes a space, which a parser skips and which keeps every offset. */
export function withBlankMark(text: string): string {
  return text.replace(/^\uFEFF/, " ");
}
