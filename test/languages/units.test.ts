// What TypeScript and Python files are cut into, and what is read from them.

import { describe, expect, test } from "bun:test";
import { languageOf } from "../../src/languages/list.ts";
import { introduced, pairsIn } from "../support/detector.ts";
import { PYTHON, TYPESCRIPT } from "../support/dialects.ts";
import { outlineOf, syntaxOf } from "./support.ts";

const WORK = '{ const row = await db.find({ id: input.id }); if (!row) throw new Error("gone"); return row.owner; }';
const bodyOf = (snippet) =>
  snippet
    .split("\n")
    .slice(1, snippet.endsWith("}\n") ? -2 : -1)
    .join("\n");

describe("units", () => {
  test("of TypeScript, however a function is written", async () => {
    const text = `import { db } from "./db";
export const load = async (id: string): Promise<Row> => db.find(id);
export default function () { return 1; }
@Service()
export class Rows extends Base {
  @Get("/")
  private first() { return 1; }
  static make = () => new Rows();
}
export const router = define({ owner: procedure.query(async ({ input }) => ${WORK}) });
const api = { async owner(input) ${WORK} };
app.get("/owner", guard, async (input) => ${WORK});
describe("rows", () => {
  it.each([1])("are counted", () => { count(); });
});
namespace Sizes { export const MOST = 3; }
const Badge = memo(function Badge(props) { return <b>{props.text}</b>; });
exports.legacy = function () { return 1; };
interface Row { id: string }
function outer() {
  const small = () => 1; if (input) ${WORK}
  async function large(input) ${WORK}
}
for (const input of inputs) { await log(input); ${WORK} }
`;
    expect(await outlineOf("a.tsx", text)).toEqual([
      ...["function load 2-2", "function default 3-3", "type Rows 5-9", "function Rows.first 7-7"],
      ...["function Rows.make 8-8", "constant router 10-10", "function router.owner 10-10", "constant api 11-11"],
      ...["function api.owner 11-11", "function get /owner 12-12", "test rows 13-15", "test rows.are counted 14-14"],
      ...["constant Sizes.MOST 16-16", "function Badge 17-17", "function legacy 18-18", "type Row 19-19"],
      ...["function outer 20-23", "function outer.large 22-22", "function <module> 24-24"],
    ]);
  });

  test("of Python, without stubs and without code too small to repeat", async () => {
    const text = `import logging
logger = logging.getLogger(__name__)
MOST = 3
@dataclass
class Row(Base):
    id: int
    @overload
    def owner(self) -> str: ...
    @property
    def label(self):
        return self.id
class TestRows:
    def test_count(self):
        assert count()
@pytest.fixture
def test_rows():
    return []
type Rows = list[Row]
`;
    expect(await outlineOf("a.py", text)).toEqual([
      ...["constant MOST 3-3", "type Row 5-11", "function Row.label 10-11", "type TestRows 12-14"],
      ...["test TestRows.test_count 13-14", "function test_rows 16-17", "type Rows 18-18"],
    ]);
  });

  test.each([
    [
      "a.ts",
      "// Ünrelated.\n\n/**\n * Größe 📏.\n */\nexport function größe(a: number): string {\n  return a;\n}\n",
      "export function größe(a: number)",
      ": string ",
    ],
    ["a.ts", "// Größe 📏.\n// eslint-disable-next-line\nconst f = (a): string => a;\n", "const f = (a)", ": string "],
    [
      "a.py",
      '# Ünrelated.\n@cache\ndef größe(a: int) -> str:\n    """Größe 📏."""\n    return a\n',
      "def größe(a: int) ",
      "-> str",
    ],
    ["a.py", "# Größe 📏.\nSIZE: int = 3\n", "SIZE", ": int "],
  ])("give their doc, signature and result by bytes: %s %#", async (path, plain, signature, result) => {
    for (const text of [plain, `\uFEFF${plain.replaceAll("\n", "\r\n")}`]) {
      const [unit] = (await syntaxOf(path, text)).units;
      const read = (from, to) => Buffer.from(text).toString("utf8", from, to);
      expect(languageOf(path).docIn(read(unit.docStartByte, unit.docEndByte)).trim()).toBe("Größe 📏.");
      expect([read(unit.startByte, unit.resultByte), read(unit.resultByte, unit.bodyByte)]).toEqual([
        signature,
        result,
      ]);
    }
  });
});

describe("a copy is found", () => {
  const [cookies, order] = [bodyOf(TYPESCRIPT.readCookies), bodyOf(PYTHON.install_order)];
  const before = { "old.ts": TYPESCRIPT.readCookies, "old.py": PYTHON.install_order };
  const loose = cookies.replace("return jar;", "");

  test.each([
    [
      "in a callback",
      "new.ts",
      `export function serve(app) {\n  app.use((header) => {\n${cookies}\n  });\n  app.listen(80);\n}\n`,
      "serve",
    ],
    [
      "in a route",
      "new.js",
      `app.get("/jar", (header) => {\n${cookies.replace("<string, string>", "")}\n});\n`,
      "get /jar",
    ],
    [
      "in a router's constant",
      "new.ts",
      `export const routes = router({ jar: procedure.query((header) => {\n${cookies}\n}) });\n`,
      "jar",
    ],
    [
      "in a component",
      "new.tsx",
      `export function Jar() {\n  const read = useCallback((header) => {\n${cookies}\n  }, []);\n  return <p onClick={read} className="jar" title={label(1)}>{shown.map((each) => <b key={each}>{each}</b>)}</p>;\n}\n`,
      "read",
    ],
    [
      "at the top of a script",
      "new.mjs",
      `const header = process.argv[2];\n${loose.replace("<string, string>", "")}\n`,
      "<module>",
    ],
    ["in a Python method", "new.py", `class Plan:\n  def sort(self, needs):\n${order}\n`, "sort"],
    [
      "under a main guard",
      "new.py",
      `if __name__ == "__main__":\n    needs = load()\n${order.replace("return order", "print(order)")}\n`,
      "<module>",
    ],
  ])("%s", async (_, path, text, name) => {
    const original = path.endsWith(".py") ? "install_order" : "readCookies";
    expect(pairsIn(await introduced(before, { [path]: text }))).toEqual([`new:${name} ~ old:${original}`]);
  });

  test("as a whole, when it is a decorator that is little but its inner function", async () => {
    const decorator = (name) => `def ${name}(times, pause):
    def decorate(work):
        @functools.wraps(work)
        def attempt(*values):
            for number in range(times):
                try:
                    return work(*values)
                except ConnectionError:
                    time.sleep(pause * 2**number)
            raise TimeoutError("gave up")
        return attempt
    return decorate\n`;
    const groups = await introduced({ "old.py": decorator("retrying") }, { "new.py": decorator("patient") });
    expect([pairsIn(groups), groups[0].action]).toEqual([["new:patient ~ old:retrying"], "replace"]);
  });

  test("by the content of its markup, and other content in the same tags is no copy", async () => {
    const card = (name, [title, hint, action, icon]) => `export function ${name}({ item }) {
  return (
    <section className="${title}-card rounded">
      <h2 title="${hint}">${title} for {item.${title}Name}</h2>
      {item.${title}Due && <${icon} tone="${action}" />}
      <button onClick={() => ${action}(item.${title}Key)}>Please ${action} this ${title}</button>
    </section>
  );
}\n`;
    const invoice = ["invoice", "Sent by post", "settle", "Clock"];
    const old = { "old.tsx": card("Invoice", invoice) };
    expect(pairsIn(await introduced(old, { "new.tsx": card("Bill", invoice) }))).toEqual(["new:Bill ~ old:Invoice"]);
    expect(await introduced(old, { "new.tsx": card("Pet", ["pet", "Fed twice daily", "adopt", "Paw"]) })).toEqual([]);
  });
});

test("a function in a field has the field's name, and one in a typed object has the type as its contract", async () => {
  const body = "{ return rows.filter((row) => row.size > least && row.kind !== kind).map((row) => row.name); }";
  const { units } = await syntaxOf(
    "a.ts",
    `class Shelf { names = remembered((rows) => ${body}); }
     const one: Reader = { read(rows) ${body} };
     const two = { scan(rows) ${body} } satisfies Scanner;
     const three: Record<string, Job> = { run(rows) ${body} };`,
  );
  expect(units.filter(({ kind }) => kind === "function").map(({ name, contract }) => [name, contract])).toEqual([
    ["names", ""],
    ["read", "Reader"],
    ["scan", "Scanner"],
    ["run", ""],
  ]);
});

test("the doc of a function with overloads is that of the first", async () => {
  const text = "/** Rounds. */\nexport function f(a: A): A;\nexport function f(a) {\n  return g(a);\n}\n";
  const [{ docStartByte, docEndByte }] = (await syntaxOf("a.ts", text)).units;
  expect(text.slice(docStartByte, docEndByte)).toBe("/** Rounds. */\n");
});

describe("allow", () => {
  test.each([
    ["ts", TYPESCRIPT.readCookies, "//"],
    ["py", PYTHON.install_order, "#"],
  ])("in %s keeps an item or the whole file, and no more", async (extension, code, mark) => {
    const twice = code + code.replace(/\w+(?=\()/, "again");
    const after = (text) => introduced({ [`old.${extension}`]: code }, { [`new.${extension}`]: text });
    const comment = `${mark} precedent: allow it must stand alone\n`;
    expect(pairsIn(await after(comment + twice)).map((pair) => pair.split(" ")[0])).toEqual(["new:again"]);
    expect(await after(`${comment}\n${twice}`)).toEqual([]);
    const { allows } = await syntaxOf(`a.${extension}`, `${comment}${code}${comment}`);
    const endLine = code.split("\n").length;
    expect(allows).toEqual([
      { line: 1, reason: "it must stand alone", covers: { startLine: 2, endLine } },
      { line: endLine + 1, reason: "it must stand alone", covers: undefined },
    ]);
  });

  test.each([
    ["a.py", "class A:\n    @staticmethod\n    # precedent: allow\n    def f():\n        return g()\n", [4, 5]],
    ["a.py", "def f():\n    # precedent: allow\n    for a in b:\n        g(a)\n    h()\n", [3, 4]],
    ["a.tsx", "const A = () => <p>\n  {/* precedent: allow */}\n  <b>{g()}</b>\n  <i>x</i>\n</p>;\n", [3, 3]],
    ["a.ts", "// precedent: allow\nfunction f(a: A): A;\nfunction f(a) {\n  return g(a);\n}\n", [3, 5]],
    ["a.py", "# precedent: allow\n@overload\ndef f(a: A): ...\ndef f(a):\n    return g(a)\n", [4, 5]],
    ["a.ts", "g();\n// precedent: allow\nnamespace N {\n  export function f() {}\n}\n", [3, 5]],
    ["a.ts", '"use client";\n// precedent: allow\n\ng();\nh();\n', [1, 5]],
    ["a.py", '"""Shelves."""\n# precedent: allow\n# since it is shipped alone\n\ng()\nh()\n', [1, 6]],
    ["a.ts", "//! precedent: allow\ng();\nh();\n", [1, 3]],
  ])("finds what it stands above: %s %#", async (path, text, [startLine, endLine]) => {
    expect((await syntaxOf(path, text)).allows.map(({ covers }) => covers)).toEqual([{ startLine, endLine }]);
  });
});
