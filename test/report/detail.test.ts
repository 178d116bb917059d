import { expect, test } from "bun:test";
import { renderDetail } from "../../src/report/detail.ts";
import { compared, findings, group, place } from "./findings.ts";

const ORIGINAL = "fn total(items: &[u32]) -> u32 {\n    items.iter().sum()\n}";
const COPY = "fn sum(rows: &[u32]) -> u32 {\n\taudit!();\n\trows.iter().sum()\n}";
const PAIR = [place("src/b.rs:9", COPY, { isNew: true }), place("src/a.rs:1", ORIGINAL)];

function shown(places, options = {}) {
  const one = group("abcdef0123456789", places, { type: 3, overlap: 0.8, difference: "adds `audit!`" });
  return renderDetail(findings([one]), one, { width: 100, colour: false, all: false, ...options });
}

test("without colour, signs and carets mark the differences", () => {
  expect(shown(PAIR)).toBe(`abcdef0123456789  2 places · merging saves about 2 lines
Why      score 0.90; same name

Match    edited copy, 80% of 40 tokens
Differs  adds \`audit!\`
Action   replace
Advice   call \`crate::total\`

Copy: sum (new)                    │ Keep: total
src/b.rs:9-12                      │ src/a.rs:1-3
 9 ~ fn sum(rows: &[u32]) -> u32 { │  1 ~ fn total(items: &[u32]) -> u32 {
        ^^^ ^^^^                   │         ^^^^^ ^^^^^
10 +     audit!();                 │
11 ~     rows.iter().sum()         │  2 ~     items.iter().sum()
         ^^^^                      │          ^^^^^
12   }                             │  3   }
`);
});

test("with colour, the words themselves are marked", () => {
  const text = shown(PAIR, { colour: true });
  expect(text).toContain("\x1b[1;4;31mrows\x1b[0m.iter()");
  expect(text).toContain("\x1b[1;4;32mitems\x1b[0m.iter()");
  expect(text).not.toContain("^");
});

test("a narrow terminal gets one place above the other", () => {
  const text = shown(PAIR, { width: 60 });
  expect(text).not.toContain("│");
  expect(text).toContain("12   }\n\nKeep: total\nsrc/a.rs:1-3\n 1 ~ fn total(");
});

test.each([false, true])("wide characters and long lines keep the columns straight (colour: %p)", (colour) => {
  const wide = (word) => `fn 挨拶() {\n\tsay("${"こんにちは👨‍👩‍👧e\u0301".repeat(12)}", ${word});\n}`;
  const lines = shown([place("src/日本.rs:1", wide("左")), place("b.rs:1", wide("right"))], { width: 120, colour })
    .split("\n\n")[2]
    .trimEnd()
    .split("\n");
  expect(new Set(lines.map((line) => Bun.stringWidth(line.split("│")[0]))).size).toBe(1);
  expect(Math.max(...lines.map((line) => Bun.stringWidth(line)))).toBeLessThanOrEqual(120);
  expect(lines.join().match(/👨‍👩‍👧/g)).toHaveLength(24);
});

test("a long line wraps between words, under its own indentation", () => {
  const long = (last) => `fn f() {\n    send(first_argument, second_argument, ${last});\n}`;
  expect(shown([place("a.rs:1", long("third")), place("b.rs:1", long("fourth"))], { width: 34 })).toContain(`
2 ~     send(first_argument,
          second_argument, third);
                           ^^^^^
`);
});

test("copies with one text are compared once, and --all compares every other", () => {
  const edits = [1, 2, 3].map((at) => place(`src/e${at}.rs:1`, COPY.replace("audit", `edit${at}`)));
  const places = [...PAIR, place("src/c.rs:5", COPY), ...edits];
  const text = shown(places);
  expect(text).toContain("With the same text as src/b.rs:9-12:\n  src/c.rs:5-8  sum\n");
  expect(text).toEndWith("1 more place; add --all to compare:\n  src/e3.rs:1-4  sum\n");
  expect(text).not.toContain("edit3!");
  expect(shown(places, { all: true })).toContain("edit3!");
});

test("each copy has its own type, overlap, differences and advice", () => {
  const exact = compared({ advice: "import it" });
  const others = [place("c.rs:1", ORIGINAL, exact), place("d.rs:1", ORIGINAL, exact)];
  const apart = place("e.rs:1", ORIGINAL, compared({ action: "extract", advice: "move it" }));
  const text = shown([...PAIR, ...others, apart]);
  expect(text).toContain("Match    exact copy, 100% of 40 tokens\nAction   replace\nAdvice   import it\n\nCopy: total");
  expect(text).toContain("With the same text as c.rs:1-3, and the same advice:\n  d.rs:1-3  total\n\n");
  expect(text).toEndWith(
    "  e.rs:1-3  total\nMatch    exact copy, 100% of 40 tokens\nAction   extract a helper\nAdvice   move it\n",
  );
  expect(text.match(/80%/g)).toHaveLength(1);
});

test("no escape from the project reaches the terminal", () => {
  const text = shown([place("a\x1b[2J.rs:1", 'f("\x1b]0;x\x07")', { name: "a\x1bb" }), PAIR[1]]);
  expect(text).not.toContain("\x1b");
  expect(text).toContain("a\\u{1b}[2J.rs");
});
