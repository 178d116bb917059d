// Names, crates, test code and twins, from files and manifests.

import { beforeAll, expect, test } from "bun:test";
import { areExclusive, needsTest } from "../../src/languages/rust/cfg.ts";
import { CrateMap } from "../../src/languages/rust/crate-map.ts";
import { Packages } from "../../src/languages/rust/manifest.ts";
import { loadParser } from "../../src/languages/rust/parser.ts";
import { readSyntax } from "../../src/languages/rust/syntax.ts";
import { manifest, WORKSPACE } from "../support/snippets.ts";

beforeAll(loadParser);

const F = "fn f() {}\n";
const PACKAGE = { "Cargo.toml": manifest("map-kit") };

function read(entries) {
  const files = entries
    .filter(([path]) => path.endsWith(".rs"))
    .map(([path, text]) => ({ path, syntax: readSyntax(Buffer.from(text)) }));
  const layout = new CrateMap(files, new Packages(new Map(entries.filter(([path]) => path.endsWith(".toml")))));
  const sites = files.flatMap((file) =>
    file.syntax.units.filter((unit) => unit.name === "f").map((unit) => ({ file, unit })),
  );
  return { layout, sites };
}

function describeAll(entries) {
  const { layout, sites } = read(entries);
  const describeSite = (site) =>
    `${layout.nameOf(site)} in ${layout.crateOf(site)}${layout.isTest(site) ? ", test" : ""}`;
  return Object.fromEntries(sites.map((site) => [site.file.path, describeSite(site)]));
}

/** Each file is its text, or its text and what its function `f` is called. */
const LAYOUTS = {
  "files, folders and inline modules": {
    ...PACKAGE,
    "src/lib.rs": [`mod a; mod b; mod r#type; mod c { mod d; }\n${F}`, "f in map_kit"],
    "src/a.rs": ["mod x; impl T { fn f() {} }", "a::T::f in map_kit"],
    "src/a/x.rs": [`fn outer() { ${F} }`, "a::x::outer::f in map_kit"],
    "src/b/mod.rs": [`mod y; mod inner { ${F} }`, "b::inner::f in map_kit"],
    "src/b/y.rs": [F, "b::y::f in map_kit"],
    "src/c/d.rs": [F, "c::d::f in map_kit"],
    "src/type.rs": [F, "r#type::f in map_kit"],
  },
  "path attributes": {
    ...PACKAGE,
    "src/lib.rs": '#[path = "../extra/v2.rs"] mod a; mod b; #[path = "os"] mod c { mod d; }',
    "extra/v2.rs": [`mod next; ${F}`, "a::f in map_kit"],
    "extra/next.rs": [F, "a::next::f in map_kit"],
    "src/b.rs": '#[path = "beside.rs"] mod x; mod i { #[path = "below.rs"] mod y; }',
    "src/beside.rs": [F, "b::x::f in map_kit"],
    "src/b/i/below.rs": [F, "b::i::y::f in map_kit"],
    "src/os/d.rs": [F, "c::d::f in map_kit"],
  },
  "a file that only another package declares": {
    "Cargo.toml": WORKSPACE,
    "crates/one/Cargo.toml": manifest("one"),
    "crates/one/src/lib.rs": '#[path = "../../../common/bits.rs"] mod shared;',
    "common/bits.rs": [F, "shared::f in one"],
  },
  "usual targets": {
    ...PACKAGE,
    "build.rs": [F, "f in map_kit"],
    "src/main.rs": "mod flags;",
    "src/flags.rs": [F, "flags::f in map_kit"],
    "src/bin/one.rs": [F, "f in map_kit"],
    "src/bin/two/main.rs": "mod parts;",
    "src/bin/two/parts.rs": [F, "parts::f in map_kit"],
    "examples/demo.rs": [F, "f in map_kit"],
    "benches/speed.rs": [F, "f in map_kit, test"],
    "tests/api.rs": [`mod common; ${F}`, "f in map_kit, test"],
    "tests/common/mod.rs": [F, "common::f in map_kit, test"],
    "tests/ui/bad.rs": [F, "ui::bad::f in map_kit, test"],
  },
  "targets that the manifest names, after a byte order mark": {
    "Cargo.toml": `\uFEFF${manifest("map-kit", '[lib]\nname = "maps"\npath = "./code/root.rs"\n[[test]]\nname = "t"\npath = "checks/all.rs"')}`,
    "code/root.rs": [`mod a; ${F}`, "f in maps"],
    "code/a.rs": [F, "a::f in maps"],
    "code/new.rs": [F, "new::f in maps"],
    "checks/all.rs": [F, "f in maps, test"],
  },
  "test code": {
    ...PACKAGE,
    "src/lib.rs": "#[cfg(test)] mod a; mod b; mod c; #[cfg(not(test))] mod d; #[cfg(any(test, unix))] mod e; mod g;",
    "src/a.rs": "mod deep;",
    "src/a/deep.rs": [F, "a::deep::f in map_kit, test"],
    "src/b.rs": [`#![cfg(test)]\n${F}`, "b::f in map_kit, test"],
    "src/c.rs": [`#[test] ${F}`, "c::f in map_kit, test"],
    "src/d.rs": [F, "d::f in map_kit"],
    "src/e.rs": [F, "e::f in map_kit"],
    "src/g.rs": [`#[cfg(all(unix, test))] mod checks { ${F} }`, "g::checks::f in map_kit, test"],
    "tests/reach.rs": '#[path = "../src/e.rs"] mod borrowed;',
  },
  "files that nothing declares yet": {
    ...PACKAGE,
    "src/lib.rs": "#[cfg(test)] mod old;",
    "src/old.rs": "",
    "src/old/new.rs": [F, "old::new::f in map_kit, test"],
    "src/net/mod.rs": [`#[cfg(test)] mod fakes; ${F}`, "net::f in map_kit"],
    "src/net/fakes.rs": [F, "net::fakes::f in map_kit, test"],
    "src/far/down/here.rs": [F, "far::down::here::f in map_kit"],
  },
  "no manifest": {
    "one/src/lib.rs": '#[path = "b.rs"] mod a;',
    "one/src/b.rs": [F, "a::f in undefined"],
    "one/tests/t.rs": [F, "f in undefined, test"],
    "loose.rs": [F, "loose::f in undefined"],
    "mod.rs": [F, "mod::f in undefined"],
  },
  "a broken manifest beside a sound one": {
    "a/Cargo.toml": "[package\nname =",
    "a/src/lib.rs": "mod x;",
    "a/src/x.rs": [F, "x::f in undefined"],
    "b/Cargo.toml": manifest("b", "[lib]\npath = 7\n[[bin]]"),
    "b/src/lib.rs": [F, "f in b"],
  },
  "modules that declare each other": {
    ...PACKAGE,
    "src/lib.rs": [`mod a; #[path = "lib.rs"] mod me; ${F}`, "f in map_kit"],
    "src/a.rs": [`#[path = "lib.rs"] mod back; #[path = "a.rs"] mod again; ${F}`, "a::f in map_kit"],
  },
};

test.each(Object.entries(LAYOUTS))("%s, in any order", (_, files) => {
  const entries = Object.entries(files).map(([path, file]) => [path, [file].flat()[0]]);
  const expected = Object.entries(files).flatMap(([path, file]) => (Array.isArray(file) ? [[path, file[1]]] : []));
  expect(describeAll(entries)).toEqual(Object.fromEntries(expected));
  expect(describeAll(entries.toReversed())).toEqual(Object.fromEntries(expected));
});

test.each([
  ["#[cfg(unix)] mod a { fn f() {} } #[cfg(windows)] mod b { fn f() {} }", true],
  ['#[cfg(feature = "sync")] fn f() {} #[cfg(feature = "async")] fn f() {}', true],
  ['#[cfg(feature = "png")] mod a { fn f() {} } #[cfg(feature = "gif")] mod b { fn f() {} }', false],
  ["cfg_if! { if #[cfg(a)] { mod a { fn f() {} } } else if #[cfg(b)] { mod b { fn f() {} } } }", true],
  ["#[cfg(unix)] mod a { fn f() {} } mod b { fn f() {} }", false],
])("twins: %s", (text, areTwins) => {
  const { layout, sites } = read([["src/lib.rs", text]]);
  expect(layout.areCfgTwins(sites[0], sites[1])).toBe(areTwins);
});

test.each([
  ["unix", "windows", true],
  ["unix", 'target_os="windows"', true],
  ['target_os="linux"', 'target_os="macos"', true],
  ['target_os="linux"', "not(unix)", true],
  ['any(target_os="linux",target_os="macos")', 'not(any(target_os="linux",target_os="macos",))', true],
  ['all(feature="a,b",unix)', 'not(feature="a,b")', true],
  ["unix", 'target_os="linux"', false],
  ["unix", 'not(target_os="linux")', false],
  ['feature="a"', 'feature="b"', false],
  ["any(unix,windows)", "windows", false],
  ['version("1.80")', "unix", false],
])("%s excludes %s: %p", (a, b, expected) => {
  expect(areExclusive([a], [b])).toBe(expected);
});

test.each([
  ['any(test,feature="test-utils")', true],
  ['feature="latest"', false],
  ['any(test,feature="std")', false],
])("%s needs a test: %p", (cfg, expected) => {
  expect(needsTest(cfg)).toBe(expected);
});
