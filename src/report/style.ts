// Terminal colours, by what they mean.

const CODES = { strong: "1", faint: "2", id: "33", path: "36", gain: "32", left: "1;4;31", right: "1;4;32" } as const;

export type Style = Record<keyof typeof CODES, (text: string) => string>;

export function styleFor(colour: boolean): Style {
  const painters = Object.entries(CODES).map(([role, code]) => [
    role,
    (text: string): string => (colour && text ? `\x1b[${code}m${text}\x1b[0m` : text),
  ]);
  return Object.fromEntries(painters);
}

/** Like `padEnd`, but by the columns that the text takes on a terminal. */
export function padded(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - Bun.stringWidth(text)));
}
