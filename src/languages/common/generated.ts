// Recognises the comments with which a file says that a program wrote it.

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

/** The start of the file, if that may say so. */
export function topThatMentionsGenerating(source: Buffer): string | undefined {
  const top = source.toString("utf8", 0, 2048);
  return /generat/i.test(top) ? top : undefined;
}

/** `header` is the comments at the top of a file. */
export function saysGenerated(header: string): boolean {
  const comments = header.replace(/`[^`\n]*`/g, "x");
  if (DENIAL.test(comments)) return false;
  return MARKS.some((mark) => mark.test(comments)) || (/generated/i.test(comments) && WARNING.test(comments));
}
