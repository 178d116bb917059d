// What is proved to be the same, and what is not although it looks so.

import { describe, expect, test } from "bun:test";
import { compared, comparedModules } from "../support/pairs.ts";
import { crate, WORKSPACE } from "../support/snippets.ts";

const f = (body, parameters = "a: u32, b: u32") => `pub fn f(${parameters}) -> u32 { ${body} }\n`;
const renamed = (text) => text.replace(/\ba\b/g, "x").replace(/\bb\b/g, "y").replace(/\bc\b/g, "z");
const SHARED = {
  shared: `pub const LIMIT: u32 = 9; pub struct Size { pub a: u32, pub b: u32 } pub enum Side { Left, Right }
    pub fn twice(n: u32) -> u32 { 2 * n }
    #[macro_export] macro_rules! capped { ($n:expr) => { $n.min(CAP) }; }`,
};
const USES = "use crate::shared::*;\n";

/** The copy, and the original where that is not the copy with its variables renamed. */
const SAME = {
  "let, with shadowing": [f("let a = a + 1; let (c, _) = (a, b); c * a")],
  closures: [f("(0..a).map(|c: u32| c + b).fold(0, |a, c| a + c)")],
  "match arms and guards": [f("match a.checked_sub(b) { Some(c) if c > b => c, Some(c @ 0..=3) => { c + 1 } _ => a }")],
  "if let, while let and for": [f("for c in 0..a { if let Some(a) = c.checked_sub(b) { return a; } } b")],
  "captures in format strings": [f('let c = 4; format!("{a:>c$} {{ {b:?}").len() as u32')],
  "generic parameters and lifetimes": [
    "pub fn f<'a, T: Clone>(a: &'a T) -> T { T::clone(a) }",
    "pub fn f<'k, V: Clone>(v: &'k V) -> V { V::clone(v) }",
  ],
  "a shorthand field, spelled out": [USES + f("Size { a, b }.a"), USES + f("Size { a: x, b: y }.a", "x: u32, y: u32")],
  "what rustfmt adds": [
    f("match a { 0 => { return b; } _ => (0..a).map(|c| { c + 1 }).sum(), }"),
    f("match a { 0 => return b, _ => (0..a).map(|c| c + 1).sum() }", "a: u32, b: u32,"),
  ],
  "line ends in a string": [f('"one\r\ntwo \\\r\n      three".len() as u32'), f('"one\ntwo \\\n  three".len() as u32')],
  "one item by three paths": [
    `use crate::shared::twice as double;\n${f("double(a) + std::cmp::min(a, b)")}`,
    `use std::cmp;\n${f("super::shared::twice(a) + cmp::min(a, b)")}`,
  ],
  "a glob and a named import": [
    `${USES}use crate::shared::Side::*;\n${f("LIMIT + Left as u32")}`,
    `use crate::shared::{LIMIT, Side::Left};\n${f("LIMIT + Left as u32")}`,
  ],
  "helpers and constants that are copies themselves": [
    `const N: u32 = 3; fn g(a: u32) -> u32 { f(a, N) }\n${f("g(a) + b")}`,
  ],
  "a local type and a local import": [
    f("use std::cmp::{self, max}; struct Pair(u32, u32); let c = Pair(a, b); max(c.0, c.1)"),
  ],
  "a static that cannot change": [f("static STEPS: [u32; 2] = [1, 2]; STEPS[a as usize] + b")],
  "attributes that change nothing": [
    `/// Sums.\n#[inline]\n#[cfg_attr(not(test), allow(dead_code))]\n#[must_use]\n${f("a + b")}`,
    f("a + b"),
  ],
  "a trait that supplies nothing here": [
    `use anyhow::Context;\n${f("a.pow(b)")}`,
    `use chrono::TimeZone;\n${f("a.pow(b)")}`,
  ],
};

/** The copy, the original, and what `differs` must mention. */
const NOT_SAME = {
  "a space in a literal": [f('["a"].join("").len()'), f('["a"].join(" ").len()'), 'join("")'],
  "a name in a string that is no format string": [
    f('"{a}".len() as u32 + a'),
    f('"{x}".len() as u32 + x', "x: u32, b: u32"),
    "{a}",
  ],
  "two parameters the other way round": [f("a - b"), f("a - b", "b: u32, a: u32"), "a"],
  "two captures the other way round": [
    f('format!("{a} {b}").len() as u32'),
    f('format!("{b} {a}").len() as u32'),
    "{a} {b}",
  ],
  "a comma": [f("g(a, -1)"), f("g(a - 1)"), "g(a, -1)"],
  "a tuple of one": [f("g((a,), b)"), f("g((a), b)"), "(a,)"],
  "shorthand fields in the other order": [
    USES + f("Size { a, b }.a"),
    USES + f("Size { b, a }.a", "b: u32, a: u32"),
    "Size",
  ],
  "a variable that a closure shadows": [f("(0..9).map(|c| c + a).sum()"), f("(0..9).map(|a| a + a).sum()"), "map"],
  "a function that a later variable is named after": [
    f("let low = low(a); low + b"),
    f("let high = high(a); high + b"),
    "low(a)",
  ],
  "a function named like a variable that is out of scope": [
    f("if let Some(low) = g(a) { low } else { low(b) }"),
    f("if let Some(top) = g(a) { top } else { top(b) }"),
    "low(b)",
  ],
  "a pattern that is a constant": [
    `const one: u32 = 1;\n${f("match a { one => b, _ => 0 }")}`,
    f("match a { other => b, _ => 0 }"),
    "`one` is a constant",
  ],
  "a variable whose name a macro reads": [
    f("stringify!(a).len() as u32"),
    renamed(f("stringify!(a).len() as u32")),
    "stringify!(a)",
  ],
  "a field of a log event": [f('tracing::info!(a, "seen"); b'), renamed(f('tracing::info!(a, "seen"); b')), "info!(a"],
  "another result": [f("g(a)"), f("g(a)").replace("-> u32", "-> u64"), "the result `u32` instead of `u64`"],
  async: [f("a + b").replace("fn", "async fn"), f("a + b"), "adds `async`"],
  unsafe: [f("a + b"), f("a + b").replace("fn", "unsafe fn"), "lacks `unsafe`"],
  const: [f("a + b").replace("fn", "const fn"), f("a + b"), "adds `const`"],
  "a constant of each module": [
    `const N: u32 = 3;\n${f("a * N")}`,
    `const N: u32 = 4;\n${f("a * N")}`,
    "`N` is `3` here and `4` there",
  ],
  "a constant in a format string": [
    `const N: u32 = 3;\n${f('format!("{N}").len()')}`,
    `const N: u32 = 4;\n${f('format!("{N}").len()')}`,
    "`N` is `3`",
  ],
  "a helper's helper": [
    `fn g() -> u32 { h() } fn h() -> u32 { 1 }\n${f("g()")}`,
    `fn g() -> u32 { h() } fn h() -> u32 { 2 }\n${f("g()")}`,
    "its own `g`",
  ],
  "an import": [
    `use std::cmp::min as pick;\n${f("pick(a, b)")}`,
    `use std::cmp::max as pick;\n${f("pick(a, b)")}`,
    "`std::cmp::min` here and `std::cmp::max` there",
  ],
  "a glob of a library": [
    `use std::f32::consts::*;\n${f("PI as u32")}`,
    `use std::f64::consts::*;\n${f("PI as u32")}`,
    "`PI`",
  ],
  "a module from a glob of a library": [
    `use left::*;\n${f("fs::size(a)")}`,
    `use right::*;\n${f("fs::size(a)")}`,
    "`fs::size`",
  ],
  "an item that hides a glob's": [
    `${USES}const LIMIT: u32 = 1;\n${f("LIMIT")}`,
    USES + f("LIMIT"),
    "`LIMIT` is `1` here and `9` there",
  ],
  "an item that a macro declares": [`limits!(3);\n${f("TOP")}`, `limits!(4);\n${f("TOP")}`, "`TOP`"],
  "a type of each module": [`struct Id(u32);\n${f("Id(a).0")}`, `struct Id(u32);\n${f("Id(a).0")}`, "`Id`"],
  "a macro of each module": [
    `macro_rules! n { () => { 1 } }\n${f("n!()")}`,
    `macro_rules! n { () => { 2 } }\n${f("n!()")}`,
    "`n!`",
  ],
  "a macro that hides a standard one": [
    `macro_rules! vec { () => { [1] } }\n${f("vec![].len()")}`,
    f("vec![].len()"),
    "`vec!`",
  ],
  "a name that a shared macro uses": [
    `const CAP: u32 = 1;\n${f("crate::capped!(a)")}`,
    `const CAP: u32 = 2;\n${f("crate::capped!(a)")}`,
    "`CAP`",
  ],
  "a static of each module": [
    `static N: AtomicU32 = AtomicU32::new(0);\n${f("N.fetch_add(a, Relaxed)")}`,
    undefined,
    "`N`",
  ],
  "a static inside": [
    f("static N: AtomicU32 = AtomicU32::new(0); N.fetch_add(a, Relaxed)"),
    undefined,
    "its own state in `N`",
  ],
  "a thread-local": [`thread_local! { static N: Cell<u32> = Cell::new(0); }\n${f("N.replace(a)")}`, undefined, "`N`"],
  "the module's own path": [f("module_path!().len() as u32"), undefined, "`module_path!`"],
  "an extension trait of each module": [
    `trait Ext { fn grow(self) -> u32 { 1 } }\n${f("a.grow()")}`,
    `trait Ext { fn grow(self) -> u32 { 2 } }\n${f("a.grow()")}`,
    "`grow`",
  ],
  "a trait that takes a method over": [
    `use std::borrow::Borrow;\n${f("g(a.borrow())")}`,
    f("g(a.borrow())"),
    "`borrow`",
  ],
  "traits of two libraries": [
    `use left::Scale;\n${f("a.scaled(b)")}`,
    `use right::Measure;\n${f("a.scaled(b)")}`,
    "`left::Scale`",
  ],
  "an attribute that exports it": [`#[no_mangle]\n${f("a + b")}`, undefined, "no_mangle"],
  "an attribute on one of them": [f("a + b"), `#[track_caller]\n${f("a + b")}`, "lacks `#[track_caller]`"],
  "a condition on a statement": [f("#[cfg(unix)] g(a); b"), f("#[cfg(windows)] g(a); b"), "cfg(unix)"],
  "the type of self": ["struct A(u32); impl A { pub fn f(&self) -> u32 { self.0 } }", undefined, "`self`"],
};

describe("replace, for", () => {
  for (const [name, [copy, original = renamed(copy)]] of Object.entries(SAME)) {
    test(name, async () => {
      expect(await comparedModules(copy, original, { others: SHARED })).toMatchObject({ action: "replace" });
    });
  }
});

test("a paste that calls the original where that calls itself is the same", async () => {
  const original = f("if a == 0 { b } else { f(b % a, a) }");
  const actionFor = async (first) =>
    (await comparedModules(first + original.replace("fn f", "fn g"), original, { name: "g", originalName: "f" }))
      .action;
  expect(await actionFor("use crate::original::f;\n")).toBe("replace");
  expect(await actionFor(f("0"))).not.toBe("replace");
});

describe("no replace, for", () => {
  for (const [name, [copy, original = copy, mentioned]] of Object.entries(NOT_SAME)) {
    test(name, async () => {
      const { action, difference } = await comparedModules(copy, original, { others: SHARED });
      expect(action).not.toBe("replace");
      expect(difference).toContain(mentioned);
    });
  }
});

describe("a type", () => {
  const point = (before = "", after = "") => `${before}\npub struct Point { pub x: i32, pub y: i32 }\n${after}`;
  const actionFor = async (copy, original, originalName = "Point") =>
    (await comparedModules(copy, original, { name: "Point", originalName })).action;

  test("is replaced where its users lose nothing", async () => {
    expect(await actionFor(point("#[derive(Clone)]"), point("#[derive(Debug, Clone)]", "impl Point {}"))).toBe(
      "replace",
    );
  });

  test.each([
    ["a derive that the original lacks", point("#[derive(Debug, Clone)]"), point("#[derive(Clone)]")],
    ["other names on the wire", point('#[serde(rename_all = "UPPERCASE")]'), point()],
    ["an impl of its own", point("", "impl From<Point> for u8 {}"), point()],
    ["an original that is dropped in its own way", point(), point("", "impl Drop for Point { fn drop(&mut self) {} }")],
    ["private fields", point(), point().replace("pub y", "y")],
    ["another name", point(), point().replace("Point", "Offset"), "Offset"],
  ])("is not with %s", async (_, copy, original, originalName) => {
    expect(await actionFor(copy, original, typeof originalName === "string" ? originalName : "Point")).toBe("compare");
  });
});

test("what depends on the package is not the same in two", async () => {
  const actionFor = async (body, [mine, theirs] = ["1.2", "1.4"]) => {
    const app = `[dependencies]\ncore_lib = { path = "../core" }\nuuid = "${mine}"`;
    const project = {
      "Cargo.toml": WORKSPACE,
      ...crate({ a: f(body) }, { name: "app", folder: "crates/app/", toml: app }),
      ...crate(
        { a: f(body) },
        { name: "core_lib", folder: "crates/core/", toml: `[dependencies]\nuuid = "${theirs}"` },
      ),
    };
    return (await compared(project, "crates/app/src/a.rs:f", "crates/core/src/a.rs:f")).action;
  };
  expect(await actionFor("uuid::parse(a)")).toBe("replace");
  expect(await actionFor("uuid::parse(a)", ["0.8", "1"])).toBe("compare");
  for (const body of [
    'env!("CARGO_PKG_NAME").len()',
    'include_str!("a.txt").len()',
    'cfg!(feature = "x") as u32',
    "crate::N",
    "tally!(a)",
  ])
    expect(await actionFor(body), body).toBe("compare");
});

test("a name from a crate that nothing else has asked about", async () => {
  const toml = '[dependencies]\ncore_lib = { path = "../core" }';
  const project = {
    "Cargo.toml": WORKSPACE,
    ...crate(
      { a: f("core_lib::inner::twice(a) + b"), b: `use core_lib::inner::*;\n${f("twice(a) + b")}` },
      { name: "app", folder: "crates/app/", toml },
    ),
    ...crate({ inner: SHARED.shared }, { name: "core_lib", folder: "crates/core/" }),
  };
  expect((await compared(project, "crates/app/src/a.rs:f", "crates/app/src/b.rs:f")).action).toBe("replace");
});
