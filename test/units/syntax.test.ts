import { beforeAll, expect, test } from "bun:test";
import { loadParser } from "../../src/languages/rust/parser.ts";
import { readSyntax } from "../../src/languages/rust/syntax.ts";
import { decodeSyntax, encodeSyntax } from "../../src/store/syntax-codec.ts";
import { Random } from "../support/random.ts";
import { SNIPPETS, snippet } from "../support/snippets.ts";

beforeAll(loadParser);

const read = (text) => readSyntax(Buffer.from(text));
const itemsOf = (text) => read(text).units.filter(({ kind }) => kind !== "stray");
const wordsOf = (body) => [...read(`fn f() { ${body} }`).words];

test.each([
  ["a brace in a character", "fn a() { let c = '{'; }\nfn b<'x>(s: &'x str) { let q = '\\''; }", "a b"],
  ["code in strings", 'fn a() { r#"fn x() { " }"#; b"fn y() {"; }\nfn b() {}', "a b"],
  ["nested comments", "/* /* fn x() {} */ fn y() {} */ fn a() {}", "a"],
  ["a raw name", "fn r#match() {}", "r#match"],
  ["items in a function", "fn a() { const B: u8 = 1; if true { fn c() {} } }", "a B c"],
  ["items in macro calls", "lazy_static! { static ref A: u8 = 1; }\nproptest! { #[test] fn b(x in 0..9) {} }", "A b"],
  ["none in a macro's rules", "macro_rules! a { () => { fn x() {} }; }", "a"],
  ["no signatures or associated types", "trait T { type X; fn x(); fn a() {} }", "a"],
  ["array types and shifts", "const A: [u8; 1 << 2] = [0; 4];\nfn b() -> [u8; 2] { [1, 2] }", "A b"],
  ["what follows a broken signature", "fn x(a: u8 -> {\n    1\n}\n\nfn b() {}", "b"],
])("units: %s", (_, text, names) => {
  const found = itemsOf(text).map(({ name }) => name);
  expect(found.filter((name) => name !== "x" || !text.startsWith("fn x(")).join(" ")).toBe(names);
});

test("a method knows its type, trait, visibility and lines", () => {
  const [unit] = itemsOf(
    "mod m {\n impl<T> a::Show for &b::List<T> {\n  /// Doc.\n  #[inline]\n  pub(in crate::m) fn f(&mut self) {\n }\n }\n}",
  );
  expect(unit).toMatchObject({
    scopes: ["m"],
    owner: "List",
    contract: "Show",
    visibility: "pub(in crate::m)",
    isMethod: true,
    startLine: 5,
    endLine: 6,
  });
});

test.each([
  ["let total = sum(items);", "let mut n = sum(&xs);"],
  ["std::fs::read(path)", "fs::read(path)"],
  ["Point { x, y }", "Point { x: x, y: y, }"],
  ['warn!("{} late")', 'warn!("{name} late")'],
  ["1_000", "1000"],
])("`%s` has the terms of `%s`", (a, b) => expect(wordsOf(a)).toEqual(wordsOf(b)));

test.each([
  ["sum(items)", "max(items)"],
  ["a.width", "a.height"],
  ["toml::from_str(text)", "json::from_str(text)"],
])("`%s` lacks the terms of `%s`", (a, b) => expect(wordsOf(a)).not.toEqual(wordsOf(b)));

const VERSE = Array.from({ length: 12 }, (_, at) => `tile ${at * 37} of layer {layer} is due at ${at * at} sharp`);
const termsOfString = (lines, separator) => wordsOf(`"${lines.join(separator)}"`);

test("a long string has many terms, whatever its line ends, indentation and placeholders", () => {
  const terms = termsOfString(VERSE, "\n");
  expect(terms.length).toBeGreaterThan(5);
  const renamed = VERSE.map((line) => line.replace("{layer}", "{name}"));
  expect(termsOfString(renamed, "\r\n        ")).toEqual(terms);
});

test("an edit to a long string leaves most of its terms, on average", () => {
  const random = new Random(3);
  const word = () => Array.from({ length: 6 }, () => random.pick([..."abcdefghiklmnoprstu"])).join("");
  let [all, kept] = [0, 0];
  for (let round = 0; round < 100; round++) {
    const words = Array.from({ length: 60 }, word);
    const terms = termsOfString(words, " ");
    all += terms.length;
    kept += termsOfString(words.with(round % 60, "x"), " ").filter((term) => terms.includes(term)).length;
  }
  expect(kept / all).toBeGreaterThan(0.6);
  expect(kept / all).toBeLessThan(0.9);
});

test("the words of a long string do not depend on its line ends", () => {
  const lines = Array.from({ length: 80 }, (_, at) => (at < 50 ? "a" : `w${at}`));
  const detailsOf = (separator) => [...read(`fn f() { "${lines.join(separator)}" }`).details];
  expect(detailsOf("\r\n")).toEqual(detailsOf("\n"));
});

test("white space does not make a string long", () => {
  expect(termsOfString(VERSE.slice(0, 2), " ".repeat(200))).toHaveLength(1);
});

test("syntax comes back from the cache as it went in", () => {
  const syntax = read(
    `#![cfg(unix)]\npub use a::{b as c, d::*};\nmod e;\n${SNIPPETS.map((name) => snippet(name)).join("\n")}`,
  );
  expect(syntax.units.length).toBeGreaterThan(SNIPPETS.length);
  expect(decodeSyntax(encodeSyntax(syntax))).toEqual(syntax);
});

test("any shuffle of source text gives units that lie inside the file", () => {
  const random = new Random(7);
  const pieces = [
    "fn ",
    "a",
    "pub ",
    "use ",
    "impl ",
    "const ",
    "static ",
    "struct ",
    "mod ",
    "macro_rules!",
    "if ",
    "r#",
    "#[cfg(x)]",
    "=>",
    "::",
    "/*",
    "é",
    ..."(){}[]<>\"';:,=#*\n\\",
  ];
  for (let round = 0; round < 3000; round++) {
    const text = Array.from({ length: 40 }, () => random.pick(pieces)).join("");
    const { units, words, source } = read(text);
    const isInside = (unit) =>
      unit.from <= unit.body &&
      unit.body <= unit.to &&
      unit.to <= words.length &&
      unit.startByte < unit.endByte &&
      unit.endByte <= source.length;
    expect(units.every(isInside), text).toBe(true);
  }
});
