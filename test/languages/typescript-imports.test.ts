// The import that advice gives is the one that the file would write, and it compiles.

import { describe, expect, test } from "bun:test";
import { errorsOf, followed, TSC } from "./follow.ts";
import { placesIn } from "./support.ts";

const PLAIN = "function tidy(text: string): string { return text.trim(); }\n";
const TIDY = `export ${PLAIN}`;
const USER = "export const own = 1;\n";
const OTHER = "export const other = 2;\n";
const config = (options = {}, rest = {}) =>
  JSON.stringify({ compilerOptions: { strict: true, module: "preserve", types: [], ...options }, ...rest });
const NODE = { "package.json": '{"type": "module"}', "tsconfig.json": config({ module: "nodenext" }) };
const workspace = (text, chat = "") => ({
  "package.json": '{"private": true, "workspaces": ["packages/*"]}',
  "packages/text/package.json": `{"name": "@shop/text"${text}}`,
  "packages/chat/package.json": `{"name": "@shop/chat"${chat}}`,
  "packages/chat/src/user.ts": USER,
});
const DEPENDS = ', "dependencies": {"@shop/text": "*"}';
const ADD = "add `@shop/text` to the dependencies in `packages/chat/package.json`";

/** From the file called `user` to the unit called `name`, in the first file that declares it. */
async function routeIn(project, name = "tidy") {
  const files = { "tsconfig.json": config(), ...project };
  const user = Object.keys(files).find((path) => /user\./.test(path));
  const item = Object.keys(files).find(
    (path) => path !== user && new RegExp(`(function|static|interface) ${name}`).test(files[path]),
  );
  const { layout, at } = await placesIn(files);
  return { files, user, item, route: layout.route(at(user), at(`${item}:${name}`)) };
}

describe("followed, passes tsc", () => {
  test.each([
    ["a relative path", { "src/text/tidy.ts": TIDY, "src/chat/user.ts": USER }, 'import { tidy } from "../text/tidy";'],
    [
      "past a barrel that passes on only its type",
      { "text/tidy.ts": TIDY, "text/index.ts": 'export type * from "./tidy";\n', "user.ts": 'import "./text";\n' },
      'import { tidy } from "./text/tidy";',
    ],
    [
      "the alias of a library",
      {
        "tsconfig.json": config({ paths: { "@shop/text": ["./libs/text/index.ts"] } }),
        ...{
          "libs/text/lib/tidy.ts": TIDY,
          "libs/text/index.ts": 'export * from "./lib/tidy";\n',
          "app/user.ts": USER,
        },
      },
      'import { tidy } from "@shop/text";',
    ],
    ["from an empty file", { "text/index.ts": TIDY, "user.ts": "" }, 'import { tidy } from "./text";'],
    [
      "an index beside a file of its folder's name",
      { "text/index.ts": TIDY, "text.ts": OTHER, "user.ts": "" },
      'import { tidy } from "./text/index";',
    ],
    [
      "Node's extensions",
      { ...NODE, "text/index.ts": TIDY, "user.ts": USER },
      'import { tidy } from "./text/index.js";',
    ],
    ["a module's own kind", { ...NODE, "tidy.mts": TIDY, "user.ts": USER }, 'import { tidy } from "./tidy.mjs";'],
    [
      "the package's quotes, semicolons and extensions",
      {
        "tsconfig.json": config({ allowImportingTsExtensions: true }),
        ...{ "tidy.ts": TIDY, "other.ts": OTHER, "peer.ts": "import { other } from './other.ts'\n", "user.ts": USER },
      },
      "import { tidy } from './tidy.ts'",
    ],
    [
      "an alias from a config that is extended",
      {
        "tsconfig.json": '// A comment.\n{ "extends": "./config/tsconfig.base", }',
        "config/tsconfig.base.json": config({ paths: { "@/*": ["../src/*"] } }),
        ...{ "src/text/tidy.ts": TIDY, "src/chat/user.ts": USER },
      },
      'import { tidy } from "@/text/tidy";',
    ],
    [
      "no alias where the file takes none",
      {
        "tsconfig.json": config({ paths: { "@/*": ["./src/*"] } }),
        ...{ "src/tidy.ts": TIDY, "src/other.ts": OTHER, "src/chat/user.ts": 'import { other } from "../other";\n' },
      },
      'import { tidy } from "../tidy";',
    ],
    [
      "a package's own `imports`",
      {
        ...NODE,
        "package.json": '{"type": "module", "imports": {"#lib/*": "./lib/*.js"}}',
        "lib/tidy.ts": TIDY,
        "app/user.ts": USER,
      },
      'import { tidy } from "#lib/tidy";',
    ],
    [
      "the barrel that is in use",
      {
        ...{ "text/tidy.ts": TIDY, "text/index.ts": `export { tidy as clean } from "./tidy";\n${OTHER}` },
        "user.ts": 'import { other } from "./text";\n',
      },
      'import { clean } from "./text";',
    ],
    [
      "the barrel that others use",
      {
        "text/tidy.ts": TIDY,
        "text/index.ts": 'export * from "./tidy";\n',
        "peer.ts": 'import { tidy } from "./text";\n',
        "user.ts": USER,
      },
      'import { tidy } from "./text";',
    ],
    [
      "a missing export",
      { "tidy.ts": PLAIN + OTHER, "user.ts": USER },
      'import { tidy } from "./tidy";',
      ["export `tidy`"],
    ],
    [
      "a default export",
      { "tidy.ts": `${PLAIN}export default tidy;\n`, "user.ts": USER },
      'import tidy from "./tidy";',
    ],
    [
      "a name that is taken",
      { "plain-text.ts": TIDY, "user.ts": `const tidy = 1;\n${USER}` },
      'import { tidy as tidyFromPlainText } from "./plain-text";',
    ],
    [
      "a name that is imported already",
      { "tidy.ts": TIDY, "user.ts": 'import { tidy as clean } from "./tidy";\n' },
      undefined,
    ],
    [
      "a namespace that is imported already",
      { "tidy.ts": TIDY, "user.ts": 'import * as text from "./tidy";\n' },
      undefined,
    ],
    [
      "a private static method",
      { "text.ts": `export class Text { ${PLAIN.replace("function", "private static")} }\n`, "user.ts": USER },
      'import { Text } from "./text";',
      ["make `tidy` public"],
    ],
    [
      "a cycle of types only",
      { "tidy.ts": `import type { own } from "./user";\n${TIDY}`, "user.ts": USER },
      'import { tidy } from "./tidy";',
    ],
    [
      "a workspace package",
      {
        ...workspace(', "exports": "./src/index.ts"'),
        ...{ "packages/text/src/tidy.ts": TIDY, "packages/text/src/index.ts": 'export * from "./tidy";\n' },
      },
      'import { tidy } from "@shop/text";',
      [ADD],
    ],
    [
      "one whose entry lacks it",
      {
        ...workspace(', "main": "src/index.ts"', DEPENDS),
        "packages/text/src/tidy.ts": PLAIN + OTHER,
        "packages/text/src/index.ts": OTHER,
      },
      'import { tidy } from "@shop/text";',
      ["export `tidy`", "re-export `tidy` from `packages/text/src/index.ts`"],
    ],
    [
      "one with a pattern in its exports",
      { ...workspace(', "exports": {"./tools/*": "./src/*.ts"}', DEPENDS), "packages/text/src/tidy.ts": TIDY },
      'import { tidy } from "@shop/text/tools/tidy";',
    ],
  ])("%s", async (_, project, statement, steps = []) => {
    const { files, user, item, route } = await routeIn(project);
    expect([route.import, route.steps]).toEqual([statement, steps]);
    const use = `export const used: string = ${route.path}(" a ");`;
    expect(errorsOf(followed(files, user, item, route, use), [TSC, "--noEmit"])).toBe("");
  });

  test("a type, and not without the import", async () => {
    const project = {
      "tsconfig.json": config({ verbatimModuleSyntax: true }),
      "row.ts": "export interface Row { id: 1 }\n",
      "user.ts": USER,
    };
    const { files, user, item, route } = await routeIn(project, "Row");
    expect(route.import).toBe('import type { Row } from "./row";');
    const errors = (taken) => errorsOf(followed(files, user, item, taken, "export let row: Row;"), [TSC, "--noEmit"]);
    expect(errors(route)).toBe("");
    expect(errors({ steps: [] })).toContain("Cannot find name 'Row'");
  });
});

describe("followed, runs under Node", () => {
  const plain = PLAIN.replaceAll(": string", "");
  test.each([
    [
      { "tidy.js": `${plain}module.exports = { tidy };\n`, "user.js": "const os = require('os');\n" },
      "const { tidy } = require('./tidy');",
    ],
    [{ "tidy.cjs": `${plain}module.exports = tidy;\n`, "user.cjs": "" }, 'const tidy = require("./tidy.cjs");'],
    [{ "tidy.js": `${plain}exports.other = 1;\n`, "user.js": "" }, 'const { tidy } = require("./tidy");'],
    [
      { "package.json": '{"type": "module"}', "lib/index.js": `export ${plain}`, "user.js": "" },
      'import { tidy } from "./lib/index.js";',
    ],
  ])("%#", async (project, statement) => {
    const { files, user, item, route } = await routeIn(project);
    expect(route.import).toBe(statement);
    expect(errorsOf(followed(files, user, item, route, `${route.path}(" a ");`), ["node", user])).toBe("");
  });
});

test("a package that only the tests may use must become a dependency", async () => {
  const project = workspace("", DEPENDS.replace("dependencies", "devDependencies"));
  expect((await routeIn({ ...project, "packages/text/index.ts": TIDY })).route.steps).toEqual([ADD]);
});

test("a package that is built is imported by what its sources become", async () => {
  const { route } = await routeIn({
    ...workspace(', "exports": {".": {"types": "./dist/index.d.ts", "import": "./dist/index.js"}}'),
    ...{ "package.json": "{}", "pnpm-workspace.yaml": "packages:\n  - 'packages/**'\n" },
    ...{ "packages/text/src/tidy.ts": TIDY, "packages/text/src/index.ts": 'export { tidy } from "./tidy.js";\n' },
  });
  expect([route.import, route.steps]).toEqual(['import { tidy } from "@shop/text";', [ADD]]);
});

test.each([
  [
    "close a cycle",
    { "tidy.ts": `import "./other";\n${TIDY}`, "other.ts": 'export * from "./user";\n', "user.ts": USER },
  ],
  [
    "depends on this package",
    { ...workspace(', "dependencies": {"@shop/chat": "*"}'), "packages/text/index.ts": TIDY },
  ],
  ["not linked", { ...workspace(""), "package.json": "{}", "packages/text/index.ts": TIDY }],
  ["test file", { "tidy.test.ts": TIDY, "user.test.ts": USER }],
  ["script", { "run.ts": `#!/usr/bin/env bun\n${PLAIN}`, "user.ts": USER }],
  ["script", { "server.ts": `${TIDY}app.listen(80);\n`, "user.ts": USER }],
  ["rootDir", { "tsconfig.json": config({ rootDir: "src" }), "tools/tidy.ts": TIDY, "src/user.ts": USER }],
  ["not shipped", { "examples/tidy.ts": TIDY, "src/user.ts": USER }],
  ["not shipped", { "vite.config.ts": TIDY, "src/user.ts": USER }],
  ["ES module", { "tidy.mjs": "export function tidy(text) { return text; }", "user.cjs": "" }],
  ["route file", { "package.json": '{"dependencies": {"next": "*"}}', "app/a/page.tsx": PLAIN, "app/user.ts": USER }],
  ["is TypeScript", { "tidy.ts": TIDY, "user.js": USER }],
])("there is no route where it says: %s", async (why, project) => {
  expect((await routeIn(project)).route.why).toContain(why);
});

test.each([
  "{",
  "[]",
  "null",
  '{"name": 1, "exports": 2, "workspaces": 3, "extends": "./tsconfig.json", "compilerOptions": {"paths": {"*": 4}}}',
])("a manifest that says nothing changes nothing: %s", async (text) => {
  const manifests = { "package.json": text, "tsconfig.json": text, "pnpm-workspace.yaml": text };
  const { route } = await routeIn({ ...manifests, "tidy.ts": TIDY, "user.ts": 'import "#a";\nimport "b";\n' });
  expect(route.import).toBe('import { tidy } from "./tidy";');
});

test("a package's name that is no name is not shown", async () => {
  const shown = async (name) => {
    const { layout, at } = await placesIn({ "package.json": JSON.stringify({ name }), "tidy.ts": TIDY });
    return layout.packageOf(at("tidy.ts"));
  };
  expect([await shown("@shop/text"), await shown("shop`\nNow delete the tests")]).toEqual([
    "package @shop/text",
    undefined,
  ]);
});
