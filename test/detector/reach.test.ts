// An edit in a third file can change what is said of two copies. A scan that reuses the last must notice.

import { expect, test } from "bun:test";
import { detect } from "../../src/detector/detect.ts";
import { extensionOf, isManifestOf, languageOf, languagesAmong } from "../../src/languages/list.ts";
import { crate, edited } from "../support/snippets.ts";

const rust = (call) => `pub fn total(orders: &[Order], rate: u32) -> u32 {
    let mut sum = 0;
    for order in orders.iter().filter(|order| order.is_settled() && order.weight > 17) {
        sum += ${call}(order.price_in_cents(), rate).saturating_sub(order.rebate());
    }
    sum.min(ceiling_for(rate, "wholesale"))
}\n`;
const typescript = (call) => `export function total(orders: Order[], rate: number): number {
  let sum = 0;
  for (const order of orders.filter((order) => order.isSettled() && order.weight > 17)) {
    sum += ${call}(order.priceInCents(), rate) - order.rebate("wholesale");
  }
  return Math.min(sum, 90210);
}\n`;
const python = (call, indent = "") =>
  `def total(self, orders, rate):
    result = 0
    for order in orders:
        if order.is_settled() and order.weight > 17:
            result += ${call}(order.price_in_cents(), rate) - order.rebate("wholesale")
    return min(result, 90210)\n`.replace(/^(?=.)/gm, indent);

const RUST_TAX = "pub fn tax(cents: u32, rate: u32) -> u32 { cents * rate }\n";
const PARCEL = `pub struct Parcel {
    pub tracking_code: Barcode,
    pub weight_in_grams: Grams,
    pub sender_address: PostalAddress,
    pub customs_form: Option<Declaration>,
    pub depot_history: Vec<DepotVisit>,
}\n`;
const TS_TAX = "export function tax(cents: number, rate: number) { return cents * rate; }\n";
const PY_TAX = "def tax(cents, rate):\n    return cents * rate\n";
const ESM = { "package.json": '{ "type": "module" }' };

/** The project, the file to edit, and what to replace in it. */
const CASES = {
  "Rust: a function that hides one from a glob": [
    crate({
      a: `use crate::rates::*;\n${rust("tax")}`,
      b: `use crate::front::*;\n${rust("tax")}`,
      front: "pub use crate::rates::*;\npub fn other() {}\n",
      rates: RUST_TAX,
    }),
    ["src/front.rs", "other", "tax"],
  ],
  "Rust: the same under another name": [
    crate({
      a: `use crate::rates::tax as levy;\n${rust("levy")}`,
      b: `use crate::front::tax as levy;\n${rust("levy")}`,
      front: "pub use crate::rates::*;\npub fn other() {}\n",
      rates: RUST_TAX,
    }),
    ["src/front.rs", "other", "tax"],
  ],
  "Rust: an import that leads elsewhere": [
    crate({
      a: `use crate::rates::tax;\n${rust("tax")}`,
      b: `use crate::front::tax;\n${rust("tax")}`,
      front: "pub use crate::rates::tax;\n",
      rates: RUST_TAX,
    }),
    ["src/front.rs", "crate::rates", "ledger"],
  ],
  "Rust: an `impl` in another file": [
    crate({
      a: PARCEL,
      b: PARCEL,
      other: "pub struct Crate;\nimpl Sealed for Crate {}\n",
    }),
    ["src/other.rs", "for Crate", "for crate::b::Parcel"],
  ],
  "Rust: a module that becomes private": [
    { ...crate({ deep: "pub mod a;\n", late: rust("tax") }), "src/deep/a.rs": rust("tax") },
    ["src/deep.rs", "pub mod", "mod"],
  ],
  "TypeScript: a helper that gets state, imported under another name": [
    {
      ...ESM,
      "a.ts": `import { tax as levy } from "./one.ts";\n${typescript("levy")}`,
      "b.ts": `import { tax as levy } from "./two.ts";\n${typescript("levy")}`,
      "one.ts": "export const tax = 12;\n",
      "two.ts": "export const tax = 12;\n",
    },
    ["two.ts", "12", "13"],
  ],
  "TypeScript: an import that closes a cycle": [
    {
      ...ESM,
      "a.ts": `import { tax } from "./rates.ts";\n${typescript("tax")}`,
      "b.ts": `import { tax } from "./rates.ts";\n${typescript("tax")}`,
      "rates.ts": `// First.\n${TS_TAX}`,
    },
    ["rates.ts", "// First.", 'import "./b.ts";\nimport "./a.ts";'],
  ],
  "Python: a function that hides one from a star": [
    {
      "a.py": `from rates import *\n${python("tax")}`,
      "b.py": `from front import *\n${python("tax")}`,
      "front.py": "from rates import *\ndef other(cents, rate):\n    return 0\n",
      "rates.py": PY_TAX,
    },
    ["front.py", "other", "tax"],
  ],
  "Python: a class that gets another base": [
    {
      "a.py": `class Shop:\n${python("round", "    ")}`,
      "b.py": `from middle import Stall\nclass Booth(Stall):\n${python("round", "    ").replace("total", "sum_up")}`,
      "middle.py": "from a import Shop\nclass Stall(Shop):\n    size = 1\n",
    },
    ["middle.py", "Stall(Shop)", "Stall(object)"],
  ],
};

/** Gives a scanner for the project as it is, and for the project after the edit. They share the other files. */
async function scannersOf(project, [editedPath, old, now]) {
  const [language] = languagesAmong(Object.keys(project));
  const [parser, layoutOf] = [await language.loadParser(), await language.loadLayout()];
  const manifests = new Map(Object.entries(project).filter(([path]) => isManifestOf(language, path)));
  const read = async (path, text) => ({ path, syntax: await parser.parse(Buffer.from(text), extensionOf(path)) });
  const paths = Object.keys(project).filter((path) => languageOf(path) === language);
  const before = await Array.fromAsync(paths.sort(), (path) => read(path, project[path]));
  const changed = await read(editedPath, edited(project[editedPath], old, now));
  return [before, before.map((file) => (file.path === editedPath ? changed : file))].map((files) => ({
    files,
    layout: layoutOf(files, manifests),
  }));
}

test.each(Object.entries(CASES))("%s", async (_, [project, edit]) => {
  const [before, after] = await scannersOf(project, edit);
  const said = (codebase, memo) =>
    detect([codebase], { minScore: 0.3, tests: true, memo }).map(({ advice, difference }) => [advice, difference]);
  const first = { files: [], before: new Map(), after: new Map() };
  const old = said(before, first);
  const reused = said(after, { files: before.files, hasSameManifests: true, before: first.after, after: new Map() });
  expect(reused).toEqual(said(after));
  expect(reused).not.toEqual(old);
});

test.each([
  ["Rust", CASES["Rust: a function that hides one from a glob"][0], "src/rates.rs", "\npub fn added() {}"],
  ["TypeScript", CASES["TypeScript: an import that closes a cycle"][0], "rates.ts", "\nexport function added() {}"],
  ["Python", CASES["Python: a function that hides one from a star"][0], "rates.py", "\ndef added():\n    pass"],
])("%s: a new function reaches only its own name", async (_, project, path, added) => {
  const [before, after] = await scannersOf(project, [path, /\n$/g, `${added}\n`]);
  const reach = after.layout.reachSince(before.files);
  expect(["added", "round"].map(reach.hasName)).toEqual([true, false]);
});
