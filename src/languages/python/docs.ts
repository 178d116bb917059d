// Reads a docstring, or else the comments directly above a definition.

const DOCSTRING = /^[rRuU]?("""|'''|"|')([\s\S]*?)(?:\1$|$)/;
const LAST_COMMENTS = /((?:^[ \t]*#.*\r?\n)+)[ \t]*$(?![\s\S])/m;
/** A comment line for a tool, or a rule. It is no part of the sentence on the next line. */
export const DIRECTIVE: RegExp =
  /^[ \t]*#\s*(!|noqa|flake8:|mypy:|coding[:=]|type:|pylint:|pyright:|ruff:|fmt:|precedent:|[-=─*]{3}).*\r?\n/gm;

export function docIn(text: string): string {
  const comments = (): string | undefined =>
    LAST_COMMENTS.exec(text.slice(-4000).trimStart().replace(DIRECTIVE, ""))?.[1];
  return (DOCSTRING.exec(text)?.[2] ?? comments()?.replace(/^[ \t]*#+:?/gm, "") ?? "").replaceAll("\r", "");
}
