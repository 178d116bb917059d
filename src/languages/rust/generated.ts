// Recognises files that say, in the comments at their top, that a program wrote them.

const GENERATED = String.raw`(\w+ly |auto-?|machine-)?generated`;
/** A statement starts a line or a sentence; in the middle of one, the file only talks about generating. */
const START = String.raw`(^\W*|[.:!(] ?)`;
const MARKS = [
  /@generated\b/,
  new RegExp(String.raw`${START}(code )?${GENERATED}( (by|from|with|using|file)\b|\W*$)`, "im"),
  new RegExp(String.raw`${START}this (\w+ )?(file|code|module) (is|was|has been) ${GENERATED}\b`, "im"),
];
const WARNING = new RegExp(String.raw`(${START}|[,;-] )(please )?do not (edit|modify)\b`, "im");
const DENIAL = /\b(originally|initially) generated|\bmaintained by hand\b/i;

export function saysItIsGenerated(source: Buffer): boolean {
  const top = source.toString("utf8", 0, 2048);
  if (!/generated/i.test(top)) return false;
  const lines = (/^(\s*(\/\/.*|\/\*[\s\S]*?\*\/|#!\[[^\]]*\]))*/.exec(top)?.[0] ?? "").split("\n");
  // `///` documents the first item and not the file, unless it holds the one mark that tools agree on.
  const aboutFile = lines.filter((line) => !/^\s*\/\/\/(?!\s*@generated)/.test(line));
  const comments = aboutFile.join("\n").replace(/`[^`\n]*`/g, "x");
  if (DENIAL.test(comments)) return false;
  return MARKS.some((mark) => mark.test(comments)) || (/generated/i.test(comments) && WARNING.test(comments));
}
