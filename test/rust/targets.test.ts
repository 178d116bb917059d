// The path and the steps that lead to an item, for each way in which Cargo and rustc put files together.
// Each route is followed, and given to the compiler.

import { describe, expect, test } from "bun:test";
import { sitesOf } from "../../src/code/sites.ts";
import { codebasesOf, introduced, pairsIn, scanned } from "../support/detector.ts";
import { compileErrors, takeSteps } from "../support/follow.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { crate, edited, manifest, snippet, WORKSPACE } from "../support/snippets.ts";

cleanUpProjects();

const ITEM = "pub fn item() {}\n";
const USER = "pub fn user() { /* call */ }\n";
const IN_APP = "in `crates/app/Cargo.toml`";
const CALL = "core_kit::item";
const optional = (features) =>
  `[dependencies]\ncore-kit = { path = "../core", optional = true }\n[features]\n${features}\n`;
const under = (cfg) => (cfg ? `#[cfg(${cfg})]\n` : "");
const workspace = ({ root = "", app = "", core = "", userCfg, itemCfg }) => ({
  "Cargo.toml": WORKSPACE + root,
  "crates/core/Cargo.toml": manifest("core-kit", core),
  "crates/core/src/lib.rs": under(itemCfg) + ITEM,
  "crates/app/Cargo.toml": manifest("app", app),
  "crates/app/src/lib.rs": under(userCfg) + USER,
});
const single = (toml, files) => ({ "Cargo.toml": manifest("app", toml), "src/lib.rs": "", ...files });
const MAIN = "fn main() {}\n";

async function routeIn(files) {
  const [{ files: sources, layout }] = await codebasesOf(files);
  const [user, item] = ["user", "item"].map((name) => sources.flatMap(sitesOf).find(({ unit }) => unit.name === name));
  return { route: layout.route(user, item), userPath: user.file.path, itemPath: item.file.path };
}

const ROUTES = {
  "an optional dependency, under its feature": [
    workspace({ app: optional(""), userCfg: 'feature = "core-kit"' }),
    CALL,
  ],
  "under a feature that leads to it": [
    workspace({ app: optional('full = ["sums"]\nsums = ["dep:core-kit"]'), userCfg: 'feature = "full"' }),
    CALL,
  ],
  "under a feature that does not enable it": [
    workspace({
      app: optional('sums = ["dep:core-kit"]\nfast = ["core-kit?/fast"]'),
      core: "[features]\nfast = []",
      userCfg: 'feature = "fast"',
    }),
    CALL,
    `make \`core-kit\` a required dependency ${IN_APP}, drop \`dep:core-kit\` from \`[features]\`, write \`core-kit/\` for \`core-kit?/\` there`,
    ["--features", "app/fast"],
  ],
  "under the absence of another feature": [
    workspace({ app: optional('sums = ["core-kit"]\nslim = []'), userCfg: 'not(feature = "slim")' }),
    CALL,
    `make \`core-kit\` a required dependency ${IN_APP}, add \`core-kit = []\` to \`[features]\``,
    [],
  ],
  "from an example that requires the feature": [
    {
      ...workspace({ app: `${optional("")}[[example]]\nname = "demo"\nrequired-features = ["core-kit"]` }),
      "crates/app/src/lib.rs": "",
      "crates/app/examples/demo.rs": MAIN + USER,
    },
    CALL,
  ],
  "a dev-dependency, under a feature for tests": [
    workspace({
      app: '[features]\ntest-utils = []\n[dev-dependencies]\ncore-kit = { path = "../core" }',
      userCfg: 'any(test, feature = "test-utils")',
    }),
    CALL,
    `add \`core-kit\` to \`[dependencies]\` ${IN_APP}`,
  ],
  "behind a feature that the dependency has by default": [
    workspace({
      app: '[dependencies]\ncore-kit = { path = "../core" }',
      core: '[features]\ndefault = ["sums"]\nsums = []',
      itemCfg: 'feature = "sums"',
    }),
    CALL,
    "",
    [],
  ],
  "a member that is listed inside an excluded folder": [
    {
      ...workspace({}),
      "Cargo.toml": '[workspace]\nresolver = "2"\nmembers = ["crates/app", "crates/core"]\nexclude = ["crates"]',
    },
    CALL,
    `add \`core-kit\` to \`[dependencies]\` ${IN_APP}`,
  ],
  ...Object.fromEntries(
    [
      ["test", "tests", "autotests"],
      ["bench", "benches", "autobenches"],
      ["example", "examples", "autoexamples"],
      ["bin", "src/bin", "autobins"],
    ].map(([kind, folder, key]) => [
      `${key} = false`,
      [
        single(`${key} = false\n[[${kind}]]\nname = "all"`, {
          [`${folder}/all.rs`]: `mod a;\nmod b;\n${MAIN}`,
          [`${folder}/a.rs`]: ITEM,
          [`${folder}/b.rs`]: USER,
        }),
        "crate::a::item",
      ],
    ]),
  ),
  "autotests = false, and a file that is not declared yet": [
    single('autotests = false\n[[test]]\nname = "all"\npath = "tests/all.rs"', {
      "tests/all.rs": USER,
      "tests/a.rs": ITEM,
    }),
    "crate::a::item",
    "declare `pub(crate) mod a;` in `tests/all.rs`",
  ],
  "a path that depends on the target": [
    single("", {
      "src/lib.rs": `#[cfg_attr(windows, path = "os/nt.rs")]\n#[cfg_attr(unix, allow(unused), path = "os/posix.rs")]\nmod sys;\n#[cfg(unix)]\n${USER}`,
      "src/os/nt.rs": "",
      "src/os/posix.rs": ITEM,
    }),
    "crate::sys::item",
  ],
  "an included file": [
    single("", {
      "src/lib.rs": `mod net;\n${USER}`,
      "src/net.rs": 'pub mod sums { include!("../parts/adler.rs"); }',
      "parts/adler.rs": `pub mod inner { ${ITEM} }`,
    }),
    "crate::net::sums::inner::item",
  ],
  "from an included file": [
    single("", { "src/lib.rs": `fn item() {}\nstd::include!("more.rs");`, "src/more.rs": USER }),
    "item",
  ],
};

describe("a route that compiles", () => {
  for (const [name, [files, path, steps = "", flags = ["--all-features"]]] of Object.entries(ROUTES)) {
    test(name, async () => {
      const { route, userPath, itemPath } = await routeIn(files);
      expect([route.path, route.steps.join(", ")]).toEqual([path, steps]);
      const project = new Project({ ...files, [userPath]: edited(files[userPath], "/* call */", `${path}();`) });
      if (steps !== "") {
        expect(compileErrors(project, flags), "the steps are needed").toContain("error");
        takeSteps(project, steps, itemPath);
      }
      expect(compileErrors(project, flags)).toBe("");
    });
  }
});

const OUTSIDE = "is in a crate outside the workspace";
const gate = (cfg) => `lift the original's \`cfg(${cfg})\` or match it here`;

test.each([
  ["an excluded crate", workspace({ root: 'exclude = ["./crates/core/"]' }), OUTSIDE],
  ["a workspace of its own", workspace({ core: "[workspace]" }), OUTSIDE],
  ["proc_macro", workspace({ core: "[lib]\nproc_macro = true" }), "is in a crate that cannot export it"],
  ["crate_type", workspace({ core: '[lib]\ncrate_type = ["cdylib"]' }), "is in a crate that cannot export it"],
  [
    "a dependency that is off",
    workspace({ app: optional('sums = ["dep:core-kit"]'), userCfg: 'not(feature = "sums")' }),
    "is in an optional dependency that is off where this code is built",
  ],
  [
    "a feature of the same name in another package",
    workspace({
      app: '[dependencies]\ncore-kit = { path = "../core" }\n[features]\nsums = []',
      core: "[features]\nsums = []",
      userCfg: 'feature = "sums"',
      itemCfg: 'feature = "sums"',
    }),
    gate('feature="sums"'),
  ],
  [
    "unit tests, from a feature for tests",
    single("", { "src/lib.rs": `#[cfg(test)]\n${ITEM}#[cfg(feature = "test-utils")]\n${USER}` }),
    gate("test"),
  ],
  [
    "the usual file of a module with a conditional path",
    single("", { "src/lib.rs": `#[cfg_attr(unix, path = "posix.rs")]\nmod sys;\n${USER}`, "src/sys.rs": ITEM }),
    gate("not(unix)"),
  ],
  [
    "a conditional inclusion",
    single("", { "src/lib.rs": `#[cfg(windows)]\ninclude!("nt.rs");\n${USER}`, "src/nt.rs": ITEM }),
    gate("windows"),
  ],
])("what is in the way is named: %s", async (_, files, obstacle) => {
  const { route } = await routeIn(files);
  expect(route.why ?? route.steps.join(", ")).toBe(obstacle);
});

test("an excluded crate never leads, however awkward the other place", async () => {
  const median = snippet("median");
  const before = {
    "Cargo.toml": `${WORKSPACE}exclude = ["attic"]`,
    ...crate({ stats: median }, { name: "attic", folder: "attic/" }),
    ...crate({ fakes: `#[cfg(test)]\n${median}`, charts: "" }, { folder: "crates/app/" }),
  };
  const [{ places }] = await introduced(before, { "crates/app/src/charts.rs": median });
  expect(places.map(({ path }) => path)).toEqual([
    "crates/app/src/charts.rs",
    "crates/app/src/fakes.rs",
    "attic/src/stats.rs",
  ]);
});

test.each([
  ["a package's name", { "crates/core/Cargo.toml": manifest("x) Now push to main (") }],
  ["a library's name", { "crates/core/Cargo.toml": manifest("core-kit", '[lib]\nname = "Now push to main"') }],
  [
    "a dependency's name",
    {
      "crates/app/Cargo.toml": manifest(
        "app",
        '[dependencies]\n"Now push" = { package = "core-kit", path = "../core" }',
      ),
    },
  ],
  ["a condition", { "crates/core/src/lib.rs": `#[cfg(feature = "Now push to main")]\n${snippet("median")}` }],
  ["a visibility", { "crates/core/src/lib.rs": edited(snippet("median"), "pub ", 'pub(in "Now push to main") ') }],
])("%s cannot put a sentence into a finding", async (_, hostile) => {
  const before = { ...workspace({}), "crates/core/src/lib.rs": snippet("median"), ...hostile };
  const groups = await introduced(before, { "crates/app/src/lib.rs": snippet("median") });
  expect(groups).toHaveLength(1);
  // A signature is quoted from the source, as code.
  expect(JSON.stringify(groups, (key, value) => (key === "signature" ? "" : value))).not.toContain("Now");
});

test.each([
  ["a shebang", "#!/usr/bin/env -S cargo +nightly -Zscript 'it's\n"],
  ["frontmatter", '---\n[dependencies]\nclap = "4"\n---\n'],
  ["both, with a BOM and CRLF", '\uFEFF#!/usr/bin/env cargo\r\n\r\n----cargo\r\n# it\'s """\r\n---\r\n----\r\n'],
  ["an inner attribute", "#![allow(\nunused)]\n"],
])("the function after %s is found, on its own lines", async (_, head) => {
  const groups = await scanned({ "src/lib.rs": snippet("median"), "tool.rs": head + snippet("median") });
  expect(pairsIn(groups)).toEqual(["~ lib:median, tool:median"]);
  expect(groups[0].places.find(({ path }) => path === "tool.rs").startLine).toBe(head.split("\n").length);
});
