// Reads the doc comments among the comments and attributes in front of an item.

export const COMMENTS: RegExp = /\/\/.*|\/\*[\s\S]*?\*\//g;

const DOC_COMMENT = /^[ \t]*\/\/\/(?!\/)(.*)|\/\*\*([\s\S]*?)\*\//gm;

export function docIn(text: string): string {
  return Array.from(text.matchAll(DOC_COMMENT), ([, line, block]) => line ?? block.replace(/^[ \t]*\*/gm, "")).join(
    "\n",
  );
}
