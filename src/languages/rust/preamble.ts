// Skips what may stand before the Rust in a file: a byte order mark, a shebang, and the manifest of a Cargo script.

const BOM = "\xef\xbb\xbf";
/** `#!` before `[` opens an attribute. */
const SHEBANG = /^#!(?!\s*\[).*/;
const FRONTMATTER = /^\s*^(-{3,})[ \t]*[\w.-]*[ \t]*\r?\n(?:[^\n]*\n)*?\1[ \t]*\r?$/my;
const LONGEST = 1 << 16;
const MAY_BEGIN = new Set(Buffer.from("#-\n\r\xef", "latin1"));

/** The text before the code, a character for each byte. */
export function preambleOf(bytes: Buffer): string {
  if (!MAY_BEGIN.has(bytes[0])) return "";
  const start = bytes.toString("latin1", 0, BOM.length) === BOM ? BOM.length : 0;
  const mayHaveMore = /^(#!|\s*---)/.test(bytes.toString("latin1", start, start + 64));
  const top = mayHaveMore ? bytes.toString("latin1", start, LONGEST) : "";
  const shebang = SHEBANG.exec(top)?.[0] ?? "";
  FRONTMATTER.lastIndex = 0;
  return BOM.slice(0, start) + shebang + (FRONTMATTER.exec(top.slice(shebang.length))?.[0] ?? "");
}
