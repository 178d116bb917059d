// Recognises the comments with which a file says that a program wrote it.

const GENERATED = String.raw`(\w+ly |auto-?|machine-)?@?generated`;
/** A statement starts a line or a sentence; in the middle of one, the file only talks about generating. */
const START = String.raw`(^[^\w\n]*|[.!] +|\b(note|warning|caution|attention|important|do not (edit|modify))[:,-]? *)`;
const THIS_FILE = String.raw`this (\w+ )?(file|code|module)`;
const END = String.raw`(?= *([^\w\s]|$))`;
const MARKS = [
  `${START}@generated\\b`,
  `${START}(code |file )?${GENERATED}( (by|from|with|using)\\b| file( (by|from|for|do)\\b|${END})|[^\\w\\n]*$)`,
  `(${START}|\\bof |[:(] ?)${THIS_FILE} (is|are|was|has been) ${GENERATED}\\b`,
  "\\((auto-?|automatically |machine-)generated\\)",
].map((source) => new RegExp(source, "im"));
/** It must be about this file: "do not edit the output" is not. */
const WARNING = new RegExp(
  `(${START}|[,;:(-] ?)(please )?do not (\\w+ly )?(edit|modify)( (it|${THIS_FILE}))?( (manually|directly|by hand))?${END}`,
  "im",
);
const NOT_OF_OTHERS = /generated(?! (files|modules|outputs?)\b)/i;
const DENIAL = /\b(originally|initially) generated|\b(maintained|since edited|then edited) by hand\b/i;
/** A sentence that runs on in the next comment line. A copyright line has no full stop, and is none. */
const WRAPPED = /^(?!.*(?:[Cc]opyright|SPDX|:\/\/|^#!))(.* .*[a-z,])[ \t]*\r?\n[ \t/!#*]*(?=[a-z])/gm;

/** The start of the file, if that may say so. */
export function topThatMentionsGenerating(source: Buffer): string | undefined {
  const top = source.toString("utf8", 0, 2048);
  return /generat/i.test(top) ? top : undefined;
}

/** `header` is the comments at the top of a file. */
export function saysGenerated(header: string): boolean {
  const comments = header.replace(/`[^`\n]*`|"[^"\n]*"/g, "x").replace(WRAPPED, "$1 ");
  if (DENIAL.test(comments)) return false;
  return MARKS.some((mark) => mark.test(comments)) || (NOT_OF_OTHERS.test(comments) && WARNING.test(comments));
}
