// In TypeScript and Python, a paste gets `replace`, and nothing else does.

import { describe, expect, test } from "bun:test";
import { introduced } from "../support/detector.ts";
import { PYTHON, TYPESCRIPT } from "../support/dialects.ts";
import { Random } from "../support/random.ts";
import { edited } from "../support/snippets.ts";
import { compared } from "./support.ts";

const actionOf = async (extension, original, copy, others = {}) => {
  const [a, b] = [`a.${extension}`, `b.${extension}`];
  return (await compared({ ...others, [a]: `${original}\n`, [b]: `${copy}\n` }, b, a)).action;
};
const twice = (text) => [text, text];
const ts = (body, parameters = "a, b") => `export function f(${parameters}) { ${body} }`;
const py = (body, parameters = "a, b") => `def f(${parameters}):\n    ${body.replaceAll("\n", "\n    ")}`;

describe("the same", () => {
  test.each([
    [
      "ts",
      ts("return go(a, 'it\\'s');"),
      'const g = (x: number, y?: string): Row => {\n  return go(\n    x,\n    "it\'s",\n  )\n}',
    ],
    [
      "ts",
      "export async function f(a) { await a.map((b) => b!); }",
      "const g = async function (c) { await c.map(d => d); };",
    ],
    ["ts", ts("return { a, c: b };"), ts("return { a: x, c: y };", "x, y")],
    ["ts", ts("return a > 0 ? f(a - 1, b) : b;"), "function g(n, m) { return n > 0 ? g(n - 1, m) : m; }"],
    ["tsx", ts("return <p id='x'>one two {a}</p>;"), ts('return (\n<p id="x">\n  one\n  two {a}\n</p>\n);')],
    [
      "ts",
      `import { join } from "node:path";\n${ts("return join(a, b);")}`,
      `import { join as j } from "path";\n${ts("return j(a, b);")}`,
    ],
    ["ts", `const MOST = 3;\n${ts("return a > MOST;")}`, `const MOST = 3;\n${ts("return a > MOST;")}`],
    ["ts", ...twice(`const units = ["B", "kB"];\nconst step = 2 * 512;\n${ts("return units[a / step];")}`)],
    ["py", ...twice(`import re\n_word = re.compile(r"\\w+")\n${py("return _word.findall(a)")}`)],
    ["ts", ...["Props", "RowProps"].map((type) => `type ${type} = { c: 1 };\n${ts("return a.c;", `a: ${type}`)}`)],
    ["ts", ...twice('import { z } from "zod";\nexport const row = z.object({ id: z.string() });')],
    ["ts", ...twice('export const kinds = { a: "one", b: "two", c: "three", d: "four" };')],
    ["py", py("return go(br'x')"), py('return go(Rb"x")')],
    ["ts", "export interface A { a: string; b?: number }", "interface B {\n  a: string,\n  b?: number,\n}"],
    [
      "py",
      py("return go(a, key='x')"),
      'def g(\n\tx: int,\n\ty: str,\n) -> Row:\n\t"""Goes."""\n\treturn go(x, key="x",)  # now',
    ],
    ["py", py("return [c for c in a if c > b]"), py("return (\n    [z for z in x if z > y]\n)", "x, y")],
    ["py", `import re\n${py("return re.sub(a, b)")}`, `import os, re\n${py("return re.sub(a, b)")}`],
    ["py", py("return go(a, b)"), "class A:\n    def g(self, a, b):\n        return go(a, b)"],
    ["py", py("return go(a, b)"), "class A:\n    @staticmethod\n    def g(a, b):\n        return go(a, b)"],
    ["ts", ts("return go(a, b);"), "class A { private static g(a, b) { return go(a, b); } }"],
    ["ts", "export const f = (a) => ({ 'b': a && a.c || .50 });", "function g(a) { return { b: (a && a.c) || 0.5 }; }"],
    ["ts", ts("if (a) return b; else throw (a.b as X).c;"), ts("if (a) { return b; } else { throw (\na.b.c\n); };")],
    ["tsx", ts("return <p>one <b>x</b> two</p>;"), ts('return <p>\none{" "}\n<b>x</b>{" "}\ntwo\n</p>;')],
    ["js", "exports.f = function (a) { return go(a); };", "module.exports = function g(a) { return go(a); };"],
    ["js", "module.exports.f = (a) => go(a);", "A.prototype.g = function (a) { return go(a); };"],
    ["ts", ...twice(`const KEYS = ["x"];\n${ts("return pick(a, KEYS, KEYS[0].trim());")}`)],
    [
      "py",
      py("for (c, d) in a:\n    b += c or d\nreturn c, d"),
      py("for c, d in a:\n    b += (c or d)\nreturn (c, d,)"),
    ],
    ["py", py("with a as c, b as d:\n    go(k=not c)"), py("with (a as c, b as d,):\n    go(k=(not c))")],
    ["py", ...twice(`from typing import TypeVar\nT = TypeVar("T")\n${py("return a[0]", "a: list[T]")}`)],
    ["py", py('return f"{a!r:>8} {b}"'), py("return f'{x!r:>8} {y}'", "x, y")],
  ])("%s %#", async (extension, original, copy) => {
    expect(await actionOf(extension, original, copy)).toBe("replace");
  });

  test("through a barrel, and through a package's own imports", async () => {
    const barrel = { "lib/go.ts": "export let go = 1;\n", "lib/index.ts": 'export * from "./go";\n' };
    const using = (from) => `import { go } from "${from}";\n${ts("return go + a;")}`;
    expect(await actionOf("ts", using("./lib"), using("./lib/go.js"), barrel)).toBe("replace");
    const shop = { "shop/go.py": "go = []\n", "shop/__init__.py": "from .go import go\n" };
    const taking = (from) => `from ${from} import go\n${py("return go + a")}`;
    expect(await actionOf("py", taking("shop"), taking("shop.go"), shop)).toBe("replace");
  });
});

describe("not the same", () => {
  test.each([
    ["ts", ts("return { a };"), ts("return { x };", "x, b")],
    ["ts", ts("return a;", "{ a }"), ts("return x;", "{ x }")],
    ["ts", ts("return a;", "a = 1"), ts("return a;", "a = 2")],
    ["ts", ts("return a;"), `export async ${ts("return a;").slice(7)}`],
    ["ts", "export function f(a) { go(a); }", "export function* f(a) { go(a); }"],
    ["ts", ts("return go(a);"), ts("return\ngo(a);")],
    ["ts", ts("return [a, , b];"), ts("return [a, b];")],
    ["ts", ts("return a.c;"), ts("return a?.c;")],
    ["ts", ts("return a === b;"), ts("return a == b;")],
    ["ts", ts("return (a + b) * 2;"), ts("return a + b * 2;")],
    ["ts", ts("if (a) go(); stop();"), ts("if (a); go(); stop();")],
    ["ts", ts("return `one  two`;"), ts("return `one two`;")],
    ["ts", ts("return String.raw`\\'`;"), ts("return String.raw`'`;")],
    ["ts", ts("{ const c = 1; } return c;"), ts("{ const d = 1; } return d;")],
    ["ts", ts("return a;", "a: string"), ts("return a;", "a: number")],
    ["tsx", ts("return <p>one {a}</p>;"), ts("return <p>one{a}</p>;")],
    ["tsx", ts("return <a />;"), ts("return <x />;", "x, b")],
    ["ts", "export interface A { a: string }", "export interface A { a?: string }"],
    ["ts", "export type A = { a: string }", "export type A = { a: number }"],
    ["ts", `const MOST = 3;\n${ts("return MOST;")}`, `const MOST = 4;\n${ts("return MOST;")}`],
    ["ts", `import go from "one";\n${ts("go(a);")}`, `import go from "two";\n${ts("go(a);")}`],
    ["ts", ...twice(`if (on) { var last; }\n${ts("return last + a;")}`)],
    ["ts", ...twice(`let count = 0;\n${ts("return count++;")}`)],
    ["ts", ...twice(`const SEEN = new Map();\n${ts("return SEEN.get(a);")}`)],
    ["ts", ...twice(`const SEEN = ["x"];\n${ts("SEEN.push(a);")}`)],
    ["ts", ...twice(`class Failure extends Error {}\n${ts("throw new Failure(a);")}`)],
    ["ts", ...twice("export const pool = connect({ size: 3 });")],
    ["ts", ...twice(ts("return import.meta.url + a;"))],
    ["ts", ...twice(ts("return this.size + a;"))],
    ["py", py("if a:\n    go()\n    stop()"), py("if a:\n    go()\nstop()")],
    [
      "py",
      py("for c in a:\n    if c:\n        go()\n    else:\n        stop()"),
      py("for c in a:\n    if c:\n        go()\nelse:\n        stop()"),
    ],
    ["py", py("return go(a=a)"), py("return go(x=x)", "x, b")],
    ["py", py("return a - b", "*, a, b"), py("return b - a", "*, b, a")],
    ["py", py("return go(a, b)"), "class A:\n    def g(self, b):\n        return go(a, b)"],
    ["py", py("return (a,)"), py("return (a)")],
    ["py", py("return b[a,]"), py("return b[a]")],
    ["py", py("return 'a'"), py("return b'a'")],
    ["py", py("return '\\n'"), py("return r'\\n'")],
    ["py", py("return '{{'"), py("return f'{{'")],
    ["py", py("return f'{a=}'"), py("return f'{x=}'", "x, b")],
    ["py", py("return f'{a:.1f}'"), py("return f'{a:.2f}'")],
    ["py", py("return locals()"), py("return locals()", "x, y")],
    ["py", `@cache\n${py("return go(a)")}`, py("return go(a)")],
    ["py", `one = 1\n${py("return one", "one=one")}`, `one = 2\n${py("return one", "one=one")}`],
    ["py", `c = [1]\n${py("return [c for c in c]")}`, `c = [2]\n${py("return [c for c in c]")}`],
    ["py", "class A(Model):\n    size: int", "class A(Model):\n    size: str"],
    ["py", "class A:\n    one = 1", "class A:\n    two = 1"],
    ["py", ...twice(`count = 0\n${py("global count\ncount += a")}`)],
    ["py", ...twice(`LOG = getLogger(__name__)\n${py("LOG.info(a)")}`)],
    ["ts", ...[1, 2].map((step) => `const step = ${step};\n${ts("return a * step;")}`)],
    ["ts", ...twice(`const sums = [0, 0];\n${ts("sums[a] += b;")}`)],
    ["py", ...twice(`last = 0\n${py("global last\nlast = a")}`)],
    ["ts", ...[1, 2].map((n) => `type Row${n} = { c: ${n} };\n${ts("return a.c;", `a: Row${n}`)}`)],
    ["py", ...twice("from django.db import models\nclass Tag(models.Model):\n    size = 1")],
    ["ts", ts("return a - (b - 1);"), ts("return a - b - 1;")],
    ["ts", ts("return (a || b) && c;"), ts("return a || b && c;")],
    ["ts", ts("return (a?.b).c;"), ts("return a?.b.c;")],
    ["ts", ts("go((a, b));"), ts("go(a, b);")],
    ["ts", ts("return a.map((c) => go(c));"), ts("return a.map((c) => { go(c); });")],
    ["ts", "export const f = (a) => ({ b: a });", "export const f = (a) => { b: a };"],
    ["ts", ts("if (a) { if (b) go(); } else stop();"), ts("if (a) if (b) go(); else stop();")],
    ["ts", ts("return 100;"), ts("return 1;")],
    ["py", py("return (a or b) and c"), py("return a or b and c")],
    ["py", py("return go((a, b))"), py("return go(a, b)")],
    ["py", py("return 1.0"), py("return 1")],
    ["ts", ...twice(`const STATE = { n: 1 };\n${ts("Object.assign(STATE, a);")}`)],
    ["ts", ...twice(`const STATE = { n: 1 };\n${ts("return ++STATE.n;")}`)],
    ["ts", ...twice(`const STATE = { n: 1 };\n${ts("const own = STATE; own.n = a;")}`)],
    ["py", ...twice(`SEEN = {"bad": []}\n${py('SEEN["bad"].append(a)')}`)],
    ["py", ...twice(`SEEN = {"bad": 1}\n${py("del SEEN[a]")}`)],
    ["ts", ...twice("export const save = debounce((a) => go(a), 300);")],
    ["ts", ...twice(ts("f.count = a;"))],
    ["ts", `export let f = (a) => go(a);\nif (on) f = stop;`, "const g = (a) => go(a);"],
    ["py", `${py("return go(a)")}\nf = wrap(f)`, py("return go(a)")],
    ["ts", "export class Lost extends Error { code = 1; }", "export class Clash extends Error { code = 1; }"],
    ["py", "class Tag(Model):\n    size = 1", "class Shelf(Model):\n    size = 1"],
    ["ts", 'export const KINDS = ["a"];', 'export const KINDS = ["a"] as const;'],
    ["ts", ...["string", "number"].map((type) => `export function f(a: ${type}): ${type};\n${ts("return a;", "a")}`)],
    ["py", "class A:\n    def f(self, b):\n        return self.c + b", py("return a.c + b")],
    ["py", "class A:\n    def f(self):\n        return self.c", "class A:\n    def g(self, a):\n        return a.c"],
    ["py", py("return a.__c + b"), "class A:\n    def f(self, b):\n        return self.__c + b"],
    ["py", `if windows:\n    ${py("return go(a)").replace("\n", "\n    ")}`, py("return go(a)")],
    ["ts", "export namespace N { function f(a, b) { go(a); } }", ts("go(a);")],
    ["ts", `"use client";\n${ts("go(a);")}`, ts("go(a);")],
    ["ts", `"use server";\n${ts("go(a);").slice(7)}`, ts("go(a);")],
    ["ts", ts("go(a);"), `"use server";\n${ts("go(a);")}`],
    ["ts", `import "server-only";\n${ts("go(a);")}`, `"use client";\n${ts("go(a);")}`],
    ["py", ...twice(`from elsewhere import *\n${py("return go(a)")}`)],
  ])("%s %#", async (extension, original, copy) => {
    expect(await actionOf(extension, original, copy)).not.toBe("replace");
  });

  test.each([
    ["cjs", 'function f(a) { return require("./data")[a]; }\nmodule.exports = { f };\n'],
    ["js", 'export function f(a) { return import("./words/" + a); }\n'],
    ["py", "def f(a):\n    from .data import rows\n    return rows[a]\n"],
  ])("a relative import inside, from another folder, in %s", async (extension, text) => {
    const [first, beside, far] = ["shop/one/a", "shop/one/b", "shop/two/a"].map((path) => `${path}.${extension}`);
    const project = { [first]: text, [beside]: text, [far]: text };
    expect((await compared(project, beside, first)).action).toBe("replace");
    expect((await compared(project, far, first)).action).not.toBe("replace");
  });
});

describe("a block that is a helper's body", () => {
  const helper = PYTHON.run_lengths.replace(/ {4}return (.*)/, "    print($1)");
  const block = helper.slice(helper.indexOf("\n") + 1);
  const actionsWith = async (rest) => {
    const user = `def report(symbols, out):\n    out.open_section(symbols, "lengths")\n    out.indent(width=4, fill=".")\n    out.rule(72)\n${block}${rest}`;
    return (await introduced({ "a.py": helper }, { "b.py": user })).map(({ action }) => action);
  };

  test("is replaced only if the rest of its function does not need its variables", async () => {
    expect(await actionsWith("    out.close_section(symbols, out.depth - 1, flush=True)\n")).toEqual(["replace"]);
    expect(await actionsWith("    out.close_section(runs, out.depth - 1, flush=True)\n")).toEqual(["compare"]);
  });
});

const SWAPS = [
  [/(?<= )([<>]=?|[=!]==?)(?= )/g, (old) => (old === "<" ? "<=" : "<")],
  [/(?<= )[-+*/](?==? )/g, (old) => (old === "+" ? "-" : "+")],
  [/&&|\|\||\b(and|or)\b/g, (old) => ({ "&&": "||", "||": "&&", and: "or", or: "and" })[old]],
  [/\bnot /g, () => ""],
  [/\b\d+\b/g, (old) => String(Number(old) + 1)],
  [/(?<=[( ]"[^"\n]*)"(?=[,);\s])/g, () => ' "'],
  [/(?<=\.)[a-z]\w+/g, (old) => `${old}2`],
  [/(?<=\()\w+, \w+(?=\))/g, (old) => old.split(", ").reverse().join(", ")],
  [/\b(continue|break)\b/g, (old) => (old === "break" ? "continue" : "break")],
];

describe.each([
  ["ts", TYPESCRIPT, /(?<=(?:let|const) )[a-z]\w*/g],
  ["py", PYTHON, /(?<=^ +)[a-z]\w*(?= = )/gm],
])("one changed token in %s", (extension, snippets, local) => {
  test.each(Object.keys(snippets))("of %s is never replaced, and the renamed paste is", async (name) => {
    const random = new Random(name);
    const original = snippets[name];
    const [variable] = random.pick([...original.matchAll(local)]);
    const paste = edited(edited(original, name, "pasted"), new RegExp(`(?<![.\\w])${variable}\\b`, "g"), "renamed");
    expect(await actionOf(extension, original, paste)).toBe("replace");
    const body = paste.indexOf("\n");
    const changes = [...SWAPS, [/\brenamed\b/g, () => "other"]].flatMap(([pattern, change]) =>
      Array.from(paste.matchAll(pattern), ({ 0: old, index }) =>
        index > body ? [paste.slice(0, index) + change(old) + paste.slice(index + old.length)] : [],
      ).flat(),
    );
    expect(changes.length).toBeGreaterThan(8);
    for (const changed of changes) expect(await actionOf(extension, original, changed), changed).not.toBe("replace");
  });
});
