// What the note says where one place wraps, or calls, the other.

import { expect, test } from "bun:test";
import { compared } from "./support.ts";

const BODY = "const rows = load(shelf, 10);\nfor (const row of rows) mark(row, shelf.label);\nreturn rows.length;\n";
const plain = `export function count(shelf) {\n${BODY}}\n`;

test.each([
  [`try {\n${BODY}} catch (error) { report(error); }`, "`try {…} catch (error) {…}`"],
  [`if (shelf.isOpen) {\n${BODY}}`, "`if (shelf.isOpen) {…}`"],
  [`return useMemo(() => {\n${BODY}}, [shelf]);`, "`return useMemo(…)`"],
])("statements that were only wrapped are neither added nor lacking: %#", async (body, wrapper) => {
  const project = { "a.ts": plain, "b.ts": `export function count(shelf) {\n${body}\n}\n` };
  expect((await compared(project, "b.ts", "a.ts")).difference).toBe(`adds ${wrapper} around shared code`);
  expect((await compared(project, "a.ts", "b.ts")).difference).toBe(`lacks ${wrapper} around shared code`);
});

test.each([
  `mark(\`row \${row.id} of \${shelf}\`)`,
  "mark(rows.map((each) => ({ each })))",
  "mark(row || (shelf && rows))",
])("%s is quoted whole, and as it is written", async (call) => {
  const project = { "a.ts": plain, "b.ts": plain.replace("return", `${call};\nreturn`) };
  expect((await compared(project, "b.ts", "a.ts")).difference.replace(/^adds `+ ?| ?`+$/g, "")).toBe(call);
});

test.each([
  ["a.ts", `${plain}export function tally(shelf) {\nif (shelf.inner) return count(shelf.inner);\n${BODY}}\n`],
  [
    "src/lib.rs",
    "fn count(a: &A) -> u8 { let b = a.load(10); b.mark(a); b.len() }\nfn tally(a: &A) -> u8 { count(a); let b = a.load(10); b.mark(a); b.len() }\n",
  ],
])("a function is never told to call its own caller, in %s", async (path, text) => {
  const { action, advice } = await compared({ [path]: text }, `${path}:count`, `${path}:tally`);
  expect(action).toBe("extract");
  expect(advice).toContain("calls this one");
});

test("a test's title is its name, and a fixture is shared through a conftest", async () => {
  const titled = (title) => `it("${title}", () => {\n${BODY}});\n`;
  const tests = { "a.test.ts": titled("counts"), "b.test.ts": titled("marks") };
  expect(await compared(tests, "b.test.ts", "a.test.ts")).toMatchObject({ type: 1, action: "extract" });
  const fixture = "@pytest.fixture\ndef shelf():\n    return load(10)\n";
  const { advice } = await compared({ "test_a.py": fixture, "test_b.py": fixture }, "test_b.py", "test_a.py");
  expect(advice).toContain("conftest.py");
});
