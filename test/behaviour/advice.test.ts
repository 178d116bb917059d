// The advice, to the letter, and that the compiler accepts a project in which it was followed.

import { describe, expect, test } from "bun:test";
import { found, groupsOf, succeed } from "../support/answers.ts";
import { compileErrors, takeSteps } from "../support/follow.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { replaceIn } from "../support/scenario.ts";
import { crate, edited, manifest, snippet, WORKSPACE } from "../support/snippets.ts";

cleanUpProjects();

const PUBLIC = snippet("checksum");
const visibleAs = (visibility) => edited(PUBLIC, "pub fn", `${visibility} fn`.trim());
const PRIVATE = visibleAs("");
const withSelf = (text) => edited(text, "(payload:", "(&self, payload:");
const type = (name, items) => `pub struct ${name};\nimpl ${name} {\n${items}}\n`;
const MAIN = "fn main() {}\n";
const OR = ", or extract a shared helper";

/** Marks where the copy is written. It is a comment, so the project compiles before that too. */
const HERE = "/* here */";

/** What the copy is, and what stands in its place once it uses the original's path. */
const FUNCTION = {
  copy: snippet("checksum", { checksum: "digest" }),
  using: (path) => `pub fn digest(payload: &[u8]) -> u32 { ${path}(payload) }`,
};
const METHOD = { copy: withSelf(FUNCTION.copy), using: (path) => withSelf(FUNCTION.using(path)) };
const TRAIT_METHOD = {
  copy: edited(FUNCTION.copy, "pub ", ""),
  using: (path) => edited(FUNCTION.using(path), "pub ", ""),
};
const PORTS = `: [(&str, u16); 8] = [("ftp", 21), ("ssh", 22), ("smtp", 25), ("dns", 53),
    ("http", 80), ("imap", 143), ("ldap", 389), ("https", 443)];\n`;
const CONSTANT = { copy: `pub const SERVICES${PORTS}`, using: (path) => `pub const COUNT: usize = ${path}.len();` };
const RULES = ` {
    ($limit:expr, $attempt:expr) => {
        (1..=$limit).find_map(|round: u64| {
            std::thread::sleep(std::time::Duration::from_millis(round * round * 25));
            $attempt.map_err(|cause: String| eprintln!("attempt {round} failed: {cause}")).ok()
        })
    };
}\n`;
const PERSIST = `macro_rules! persist${RULES}`;
const MACRO = {
  copy: `macro_rules! insist${RULES}`,
  using: (path) => `pub fn go() -> Option<u8> { ${path}(3, Ok(1)) }`,
};

const library = (root, files = {}) => ({
  ...crate({}),
  "src/lib.rs": `${root}\npub mod app;\n`,
  "src/app.rs": HERE,
  ...files,
});
const workspace = ({ app = "", core = "", root = "", files = {} }) => ({
  "Cargo.toml": WORKSPACE + root,
  ...crate({ sums: PUBLIC }, { name: "atlas-core", folder: "crates/core/", toml: core }),
  ...crate({ app: HERE }, { name: "atlas-app", folder: "crates/app/", toml: app }),
  ...files,
});
const ON_CORE = 'atlas-core = { path = "../core" }';
const DEPENDS = `[dependencies]\n${ON_CORE}`;
const IN_APP = "in `crates/app/Cargo.toml`";

function writeCopy(files, { copy }) {
  const project = new Project(files);
  succeed(project, ["start", "--no-watch"]);
  const path = Object.keys(files).find((each) => files[each].includes(HERE));
  const groups = groupsOf(replaceIn(project, path, HERE, () => copy));
  expect(groups).toHaveLength(1);
  return { project, path, group: groups[0] };
}

const CALLABLE = {
  "in the same module": [library("", { "src/app.rs": PRIVATE + HERE }), `call \`checksum\`${OR}`],
  "through mod.rs, a path attribute and an inline module": [
    library("pub mod net;", {
      "src/net/mod.rs": '#[path = "v2/wire.rs"]\npub mod frames;\n',
      "src/net/v2/wire.rs": `pub(crate) mod sums {\n${PUBLIC}}\n`,
    }),
    `call \`crate::net::frames::sums::checksum\`${OR}`,
  ],
  "private, in a module around the copy": [library(PRIVATE), `call \`crate::checksum\`${OR}`],
  "private, in a private module": [
    library("mod net;", { "src/net.rs": "mod sums;\n", "src/net/sums.rs": PRIVATE }),
    `make the private module \`sums\` and the private \`checksum\` \`pub(crate)\`, then call \`crate::net::sums::checksum\`${OR}`,
  ],
  "visible to its parent only": [
    library(`pub mod net { pub mod sums {\n${visibleAs("pub(super)")}} }`),
    `make \`checksum\` \`pub(crate)\`, then call \`crate::net::sums::checksum\`${OR}`,
  ],
  "visible in a module that holds the copy": [
    library(`mod net { pub mod a { pub mod b {\n${visibleAs("pub(in crate::net)")}} }\nmod c { ${HERE} } }`, {
      "src/app.rs": "",
    }),
    `call \`crate::net::a::b::checksum\`${OR}`,
  ],
  "re-exported under another name": [
    library(`mod net { mod sums {\n${PUBLIC}}\npub use self::sums::{checksum as adler}; }`),
    `call \`crate::net::adler\`${OR}`,
  ],
  "re-exported by a glob of a glob": [
    library(`mod net { mod a { mod b {\n${visibleAs("pub(crate)")}}\npub use b::*; }\npub use a::*; }`),
    `call \`crate::net::checksum\`${OR}`,
  ],
  "re-exported by a glob that another item hides": [
    library(`mod net { mod sums {\n${PUBLIC}}\npub use sums::*;\npub fn checksum() {} }`),
    `make the private module \`sums\` \`pub(crate)\`, then call \`crate::net::sums::checksum\`${OR}`,
  ],
  "in a re-exported module": [
    library(`mod net { mod inner { pub mod sums {\n${PUBLIC}} }\npub use inner::sums::{self as check}; }`),
    `call \`crate::net::check::checksum\`${OR}`,
  ],
  "in a file that nothing declares": [
    library("", { "src/sums.rs": PUBLIC }),
    `declare \`pub(crate) mod sums;\` in \`src/lib.rs\`, then call \`crate::sums::checksum\`${OR}`,
  ],
  "in the package's library, from its binary": [
    { ...crate({ sums: visibleAs("pub(crate)") }, { name: "road-atlas" }), "src/main.rs": MAIN + HERE },
    `make \`checksum\` \`pub\`, then call \`road_atlas::sums::checksum\`${OR}`,
  ],
  "in a file that the binary declares too": [
    { ...crate({ sums: visibleAs("pub(crate)") }), "src/main.rs": `mod sums;\n${MAIN}${HERE}` },
    `call \`crate::sums::checksum\`${OR}`,
  ],
  "in a module that integration tests share": [
    {
      ...crate({}),
      "tests/common/mod.rs": PUBLIC,
      "tests/a.rs": "mod common;\n",
      "tests/b.rs": `mod common;\n${HERE}`,
    },
    `call \`crate::common::checksum\`${OR}`,
  ],
  "in a shared test module that this test does not declare": [
    { ...crate({}), "tests/common/mod.rs": PUBLIC, "tests/a.rs": "mod common;\n", "tests/b.rs": HERE },
    `declare \`mod common;\` in \`tests/b.rs\`, then call \`crate::common::checksum\`${OR}`,
  ],
  "in a dependency": [workspace({ app: DEPENDS }), `call \`atlas_core::sums::checksum\`${OR}`],
  "in a dependency that names its library and re-exports": [
    workspace({
      app: DEPENDS,
      core: '[lib]\nname = "kernel"',
      files: { "crates/core/src/lib.rs": "mod sums;\npub use crate::sums::checksum;\n" },
    }),
    `call \`kernel::checksum\`${OR}`,
  ],
  "in a dependency that the workspace renames": [
    workspace({
      root: '[workspace.dependencies]\nmy-base = { package = "atlas-core", path = "crates/core" }\n',
      app: "[dependencies]\nmy-base.workspace = true",
    }),
    `call \`my_base::sums::checksum\`${OR}`,
  ],
  "in a crate that is no dependency": [
    workspace({}),
    `add \`atlas-core\` to \`[dependencies]\` ${IN_APP}, then call \`atlas_core::sums::checksum\`${OR}`,
  ],
  "in a dev-dependency, from production code": [
    workspace({ app: `[dev-dependencies]\n${ON_CORE}` }),
    `add \`atlas-core\` to \`[dependencies]\` ${IN_APP}, then call \`atlas_core::sums::checksum\`${OR}`,
  ],
  "in a dev-dependency, from a test": [
    workspace({
      app: `[dev-dependencies]\n${ON_CORE}`,
      files: { "crates/app/src/app.rs": `#[cfg(test)]\nmod tests { ${HERE} }` },
    }),
    `call \`atlas_core::sums::checksum\`${OR}`,
  ],
  "in a dependency for another target": [
    workspace({ app: `[target.'cfg(target_os = "redox")'.dependencies]\n${ON_CORE}` }),
    `add \`atlas-core\` to \`[dependencies]\` ${IN_APP}, then call \`atlas_core::sums::checksum\`${OR}`,
  ],
  "in a dependency for the copy's own target": [
    workspace({
      app: `[target.'cfg(unix)'.dependencies]\n${ON_CORE}`,
      files: { "crates/app/src/lib.rs": "#[cfg(unix)]\nmod app;\n" },
    }),
    `call \`atlas_core::sums::checksum\`${OR}`,
  ],
  "in an optional dependency": [
    workspace({ app: edited(DEPENDS, " }", ", optional = true }") }),
    `make \`atlas-core\` a required dependency ${IN_APP}, add \`atlas-core = []\` to \`[features]\`, then call \`atlas_core::sums::checksum\`${OR}`,
  ],
  "in a dependency, from a build script": [
    workspace({ app: DEPENDS, files: { "crates/app/src/app.rs": "", "crates/app/build.rs": MAIN + HERE } }),
    `add \`atlas-core\` to \`[build-dependencies]\` ${IN_APP}, then call \`atlas_core::sums::checksum\`${OR}`,
  ],
  "a private method of the same type, in another module": [
    library(`pub mod net { ${type("Link", withSelf(PRIVATE))} }`, {
      "src/app.rs": `impl crate::net::Link { ${HERE} }`,
    }),
    `make the private \`checksum\` \`pub(crate)\`, then call \`self.checksum\`${OR}`,
    METHOD,
  ],
  "an associated function of the same type": [
    library("", { "src/app.rs": type("Link", PRIVATE + HERE) }),
    `call \`Self::checksum\`${OR}`,
  ],
  "an associated function, from outside its type": [
    library(`mod net { pub struct Link; mod sums { impl super::Link {\n${PUBLIC}} } }`),
    `call \`crate::net::Link::checksum\`${OR}`,
  ],
  "from a trait impl": [
    library(`${PUBLIC}trait Seal { fn digest(payload: &[u8]) -> u32; }`, {
      "src/app.rs": `impl crate::Seal for u8 { ${HERE} }`,
    }),
    "keep this `Seal` item, and have it call `crate::checksum`",
    TRAIT_METHOD,
  ],
  "a constant": [
    library(`mod net { const PORTS${PORTS} }`),
    "make the private `PORTS` `pub(crate)`, then use `crate::net::PORTS`, and remove this copy",
    CONSTANT,
  ],
  "a macro of another module": [
    library("mod net;", { "src/net.rs": PERSIST }),
    "add `pub(crate) use persist;` below the macro, then use `crate::net::persist!`, and remove this copy",
    MACRO,
  ],
  "an exported macro": [
    library("mod net;", { "src/net.rs": `#[macro_export]\n${PERSIST}` }),
    "use `crate::persist!`, and remove this copy",
    MACRO,
  ],
  "a macro of another crate": [
    workspace({ app: DEPENDS, files: { "crates/core/src/sums.rs": PERSIST } }),
    "mark `persist!` `#[macro_export]`, then use `atlas_core::persist!`, and remove this copy",
    MACRO,
  ],
};

describe("advice that compiles, for an original", () => {
  for (const [name, [files, advice, kind = FUNCTION]] of Object.entries(CALLABLE)) {
    test(name, () => {
      const { project, path, group } = writeCopy(files, kind);
      expect(group.advice).toBe(advice);
      const [, callee] = /(?:call|use) `([^` ]+)`/.exec(advice);
      project.write({ [path]: edited(files[path], HERE, kind.using(callee)) });
      if (advice.includes(", then ")) {
        expect(compileErrors(project), "the steps are needed").toContain("error");
        takeSteps(project, advice, group.places[1].path);
      }
      expect(compileErrors(project)).toBe("");
      expect(found(project)).toEqual([]);
    });
  }
});

const BOTH = "and call it from both places";
const calls = (path) => `pub fn checksum(payload: &[u8]) -> u32 { ${path}(payload) }\n`;

/** The third entry is the project once the code has moved as advised. */
const BLOCKED = {
  "in test code that another file marks": [
    library("#[cfg(test)]\nmod fakes;", { "src/fakes.rs": PUBLIC }),
    `\`fakes::checksum\` is test-only code: move it out of the tests, ${BOTH}`,
    { "src/app.rs": PUBLIC, "src/fakes.rs": calls("crate::app::checksum") },
  ],
  "in a crate that depends on the copy's": [
    workspace({ core: '[dependencies]\natlas-app = { path = "../app" }' }),
    `\`sums::checksum\` is in a crate that depends on this one: move it to crate \`atlas_app\`, ${BOTH}`,
    { "crates/app/src/app.rs": PUBLIC, "crates/core/src/sums.rs": calls("atlas_app::app::checksum") },
  ],
  "in a binary": [
    library("", { "src/main.rs": MAIN + PUBLIC }),
    `\`checksum\` is in a binary of its own: move it to the package's library, ${BOTH}`,
    { "src/app.rs": PUBLIC, "src/main.rs": MAIN + calls("atlas::app::checksum") },
  ],
  "in another integration test": [
    { ...crate({}), "tests/a.rs": PUBLIC, "tests/b.rs": HERE },
    `\`checksum\` is in a test crate of its own: move it to a module that both declare, such as \`tests/common/mod.rs\`, ${BOTH}`,
    {
      "tests/common/mod.rs": PUBLIC,
      "tests/a.rs": `mod common;\n${calls("common::checksum")}`,
      "tests/b.rs": `mod common;\n${FUNCTION.using("common::checksum")}`,
    },
  ],
  "in another binary of a package without a library": [
    { "Cargo.toml": manifest("atlas"), "src/main.rs": MAIN + PUBLIC, "src/bin/tool.rs": MAIN + HERE },
    `\`checksum\` is in a binary of its own: move it to a library target (\`src/lib.rs\`), ${BOTH}`,
  ],
  "in a build script": [
    library("", { "build.rs": MAIN + PUBLIC }),
    `\`checksum\` is in a build script: move it to a file that both include with \`#[path]\`, ${BOTH}`,
  ],
  "in a procedural macro crate": [
    workspace({ app: DEPENDS, core: "[lib]\nproc-macro = true" }),
    `\`sums::checksum\` is in a crate that cannot export it: move it to a crate that both can depend on, ${BOTH}`,
  ],
  "in the library's unit tests, from an integration test": [
    { ...crate({ sums: `#[cfg(test)]\n${PUBLIC}` }), "tests/a.rs": HERE },
    `\`sums::checksum\` is compiled only for its own crate's tests: move it to a test-support module that both can reach, such as one behind a \`test-utils\` feature, ${BOTH}`,
  ],
  "nested in a function": [
    library(`pub fn send() {\n${PRIVATE}}`),
    `\`send::checksum\` is local to \`send\`: move it out of that function, ${BOTH}`,
  ],
  "a method of another type of the same name": [
    library(`pub mod net { ${type("Link", withSelf(PUBLIC))} }`, { "src/app.rs": type("Link", HERE) }),
    "`net::Link::checksum` is a method of another type: extract a shared helper",
    undefined,
    METHOD,
  ],
  "behind a feature": [
    library(`#[cfg(feature = "wire")]\npub mod sums {\n${PUBLIC}}`),
    `lift the original's \`cfg(feature="wire")\` or match it here, then call \`crate::sums::checksum\`${OR}`,
  ],
};

describe("advice that names what is in the way, for an original", () => {
  for (const [name, [files, advice, moved, kind = FUNCTION]] of Object.entries(BLOCKED)) {
    test(name, () => {
      const { project, group } = writeCopy(files, kind);
      expect(group.advice).toBe(advice);
      if (!moved) return;
      expect(compileErrors(project.write(moved))).toBe("");
      expect(found(project)).toEqual([]);
    });
  }
});

test("the place that is easiest to call leads", () => {
  const modules = {
    a: PRIVATE,
    b: type("Link", withSelf(PUBLIC)),
    c: `#[cfg(test)]\n${PUBLIC}`,
    sums: PUBLIC,
    z: PRIVATE,
    app: HERE,
  };
  const { group } = writeCopy(crate(modules), FUNCTION);
  expect(group.places[1].path).toBe("src/sums.rs");
  expect(group.advice).toBe(`call \`crate::sums::checksum\`${OR}`);
});
