// Recognises files that say, in the comments at their top, that a program wrote them.

const MARKS = [
  /@generated\b/,
  /\bgenerated\b[\s\S]*\bdo not (edit|modify)\b/i,
  /\bdo not (edit|modify)\b[\s\S]*\bgenerated\b/i,
  /\bthis (file|code|module|source)( code)? (is|was|has been) (\w+ly |auto-?|machine-)?generated\b/i,
  /^\W*((automatically |auto-?|machine-)generated( (by|from|with|using|file|code)\b|\W*$)|(code )?generated (by|with) \S+\s*$)/im,
];

export function saysItIsGenerated(source: Buffer): boolean {
  const top = source.toString("utf8", 0, 2048);
  if (!/generated/i.test(top)) return false;
  // `///` documents the first item, not the file.
  const comments = /^(\s*(\/\/(?!\/).*|\/\*[\s\S]*?\*\/|#!\[[^\]]*\]))*/.exec(top)?.[0] ?? "";
  return MARKS.some((mark) => mark.test(comments));
}
