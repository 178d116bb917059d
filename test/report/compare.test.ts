import { expect, test } from "bun:test";
import { compare } from "../../src/report/compare.ts";
import { linesOf, piecesOf } from "../../src/report/listing.ts";

/** Each row as `left | right`, with «differences» marked. */
function drawn(left, right) {
  const sides = [linesOf(left), linesOf(right)];
  const draw = (cell, side) =>
    cell ? piecesOf(sides[side], cell).reduce((all, piece, at) => all + (at % 2 ? `«${piece}»` : piece)) : "∅";
  return compare(...sides).map((row) => row.map(draw).join(" | "));
}

test("only the words that differ are marked", () => {
  expect(drawn("fn a(größe: u8) {\n  größe + 1\n}", "fn b(size: u8) {\n  size + 1\n}")).toEqual([
    "fn «a»(«größe»: u8) { | fn «b»(«size»: u8) {",
    "  «größe» + 1 |   «size» + 1",
    "} | }",
  ]);
});

test("an added line stands beside a gap, also among lines that all differ", () => {
  expect(drawn("let a = open(x);\naudit::note!();\nclose(a)", "let b = open(x);\nclose(b)")).toEqual([
    "let «a» = open(x); | let «b» = open(x);",
    "«audit::note!();» | ∅",
    "close(«a») | close(«b»)",
  ]);
});

test("indentation and line breaks are no difference", () => {
  expect(drawn("\t\tlet a = b\n\t\t\t.first();", "let a = b.first();").join()).not.toContain("«");
});

test("tabs reach the next stop, and escapes are spelled out", () => {
  expect(linesOf("  a\tb\n\n   \x1b[2J\u202e\n")).toEqual(["a b", "", " \\u{1b}[2J\\u{202e}"]);
});

test("texts too unlike to diff are marked as a whole", () => {
  const words = (prefix) => Array.from({ length: 2000 }, (_, index) => `${prefix}${index}`).join("\n");
  expect(drawn(words("a"), words("b"))).toEqual(Array.from({ length: 2000 }, (_, at) => `«a${at}» | «b${at}»`));
});

test("whatever the texts, each line appears once, whole and in order", () => {
  let seed = 7;
  const pick = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const words = ["let", "a", "b", "(", ")", "}", "名", "🦀", " ", "\n", "\n", "\n"];
  const text = () => Array.from({ length: pick(60) }, () => words[pick(words.length)]).join(" ");
  for (let round = 0; round < 300; round++) {
    const sides = [linesOf(text()), linesOf(text())];
    const rows = compare(...sides);
    sides.forEach((lines, side) => {
      const cells = rows.map((row) => row[side]).filter(Boolean);
      expect(cells.map((cell) => [cell[0], piecesOf(lines, cell).join("")])).toEqual([...lines.entries()]);
    });
  }
});
