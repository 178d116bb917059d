// Reads the doc comment among the comments in front of a declaration.

/** The last block comment, or the last run of line comments, with no blank line after it. */
const LAST = /(?:\/\*+((?:(?!\*\/)[\s\S])*)\*\/[ \t]*\r?\n?|((?:^[ \t]*\/\/.*\r?\n)+))[ \t]*$(?![\s\S])/m;
/** A comment line for a tool, or a rule. It is no part of the sentence on the next line. */
export const DIRECTIVE: RegExp =
  /^[ \t]*\/\/\s*(eslint-|biome-ignore|@ts-|prettier-ignore|oxlint-|precedent:|[-=─*]{3}).*\r?\n/gm;

export function docIn(text: string): string {
  const [, block, lines] = LAST.exec(text.slice(-4000).trimStart().replace(DIRECTIVE, "")) ?? [];
  return (block?.replace(/^[ \t]*\*/gm, "") ?? lines?.replace(/^[ \t]*\/\/+/gm, "") ?? "").replaceAll("\r", "");
}
