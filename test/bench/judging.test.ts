import { describe, expect, test } from "bun:test";
import { loadCases } from "../../bench/detection/cases.ts";
import { cutCopy } from "../../bench/detection/changes.ts";
import { isFound, isNamed, withAppended } from "../../bench/detection/judge.ts";
import { detailsOf, renderReport } from "../../bench/detection/report.ts";
import { drawAlarms, sampleOf, worthShowing } from "../../bench/detection/sample.ts";
import { itemAt, lineAfter } from "../../bench/detection/spans.ts";
import { newClusters } from "../../bench/detection/tools.ts";

const at = (path, start, end, isNew) => ({ path, start, end, isNew });
const alarm = (...places) => ({ places });
const MERGED = { copy: at("new.rs", 11, 20), originals: [at("old.rs", 1, 10), at("older.rs", 5, 9)] };
const ORIGINAL = at("older.rs", 9, 30, false);

test.each([
  ["rust", [204, 41, 144], [16, 8]],
  ["typescript", [110, 30, 70], [7, 3]],
  ["python", [110, 30, 77], [7, 4]],
])("the %s lists hold their stated cases, and a third of the projects is held out", (language, counts, splits) => {
  const cases = (selection) => loadCases({ languages: [language], ...selection });
  expect(["merged", "quiet", "ordinary"].map((list) => cases({ lists: [list] }).length)).toEqual(counts);
  expect(new Set(cases().map((one) => one.id)).size).toBe(cases().length);
  const projects = (split) => new Set(cases({ splits: [split] }).map((one) => one.repo)).size;
  expect(["tuning", "held-out"].map(projects)).toEqual(splits);
});

describe("naming a helper that was written again", () => {
  const one = { file: "new.rs", code: "fn again() {\n}", original: at("old.rs", 1, 10) };
  const named = (...places) => {
    const alarms = withAppended(one, `fn first() {\n}\n\n${one.code}\n`, [alarm(...places)]);
    return [isNamed(one, alarms, "strict"), isNamed(one, alarms, "lenient")];
  };
  const other = at("other.rs", 1, 5);

  test("takes a place in the appended code", () => {
    expect(named(at("new.rs", 4, 5), at("old.rs", 2, 3))).toEqual([true, true]);
    expect(named(at("new.rs", 1, 3), at("old.rs", 2, 3))).toEqual([false, false]);
  });

  test("takes the original among the places that a note shows", () => {
    expect(named(at("new.rs", 4, 5), other, other, one.original)).toEqual([true, true]);
    expect(named(at("new.rs", 4, 5), other, other, other, one.original)).toEqual([false, true]);
  });
});

describe("finding a merged duplicate", () => {
  test.each([
    ["half of the copy", [alarm(at("new.rs", 16, 40, true), ORIGINAL)], true, true],
    ["less than half", [alarm(at("new.rs", 17, 40, true), ORIGINAL)], false, true],
    ["the copy, called old", [alarm(at("new.rs", 11, 20, false), ORIGINAL)], false, true],
    ["the line after the copy", [alarm(at("new.rs", 21, 40, true), ORIGINAL)], false, false],
    ["the same lines of another file", [alarm(at("other.rs", 11, 20, true), ORIGINAL)], false, false],
    ["copy and original in two alarms", [alarm(at("new.rs", 11, 20, true)), alarm(ORIGINAL)], false, false],
  ])("%s", (_, alarms, strict, lenient) => {
    expect([isFound(MERGED, alarms, "strict"), isFound(MERGED, alarms, "lenient")]).toEqual([strict, lenient]);
  });

  test("one place cannot be both the copy and its original", () => {
    const neighbours = { copy: at("a.rs", 11, 20), originals: [at("a.rs", 1, 10)] };
    expect(isFound(neighbours, [alarm(at("a.rs", 1, 20), at("b.rs", 1, 20))], "lenient")).toBe(false);
  });
});

describe("cutting the copy", () => {
  const cut = (above, unit = "function", end = "\n", language = "rust") => {
    const copy = { start: above.length + 1, end: above.length + 2 };
    return cutCopy([...above, "fn f() {", "}", "rest"].join(end), { copy, unit, language }).split(end);
  };

  test.each(["\n", "\r\n"])("takes attributes and doc comments, however they are laid out (%j)", (end) => {
    const preamble = [
      "/** One",
      "",
      " two */",
      "/// Three",
      "// why",
      "#[allow(",
      "    unused,",
      ")]",
      "#[inline] // hot",
    ];
    expect(cut(["}", "// Helpers", ...preamble], "function", end)).toEqual(["}", "// Helpers", "rest"]);
  });

  test("leaves what belongs to the module or to an earlier item", () => {
    expect(cut(["#![allow(unused)]"])).toEqual(["#![allow(unused)]", "rest"]);
    expect(cut(["#[test]", "fn g() {}"])).toEqual(["#[test]", "fn g() {}", "rest"]);
  });

  test("takes decorators, but not the call that ends the code above", () => {
    const above = ["x = make(", "    1,", ")", "", "@cached", "@route(", '    "/",', ")"];
    expect(cut(above, "function", "\n", "python")).toEqual([...above.slice(0, 4), "rest"]);
    expect(cut(["run();", "/**", " * Why.", " */"], "function", "\n", "typescript")).toEqual(["run();", "rest"]);
  });

  test("takes nothing above a block", () => {
    expect(cut(["#[cfg(unix)]"], "block")).toEqual(["#[cfg(unix)]", "rest"]);
  });
});

describe("the peers' places", () => {
  test("an item ends where its indentation does", () => {
    const text = "impl A {\n    fn f(\n        a: u8,\n    ) {\n        g();\n    }\n    const B: u8 = 1;\n}\n";
    expect([1, 2, 7].map((line) => itemAt(new Map([["a.rs", text]]), "a.rs", line).end)).toEqual([8, 6, 7]);
  });

  test("a Python function ends before the next line that is no deeper", () => {
    const text = "def f(\n    a,\n):\n    g()\n\n    h()\n\n@d\ndef k():\n    pass\n";
    expect([1, 9].map((line) => itemAt(new Map([["a.py", text]]), "a.py", line).end)).toEqual([6, 10]);
  });

  test("a line follows insertions, replacements and deletions", () => {
    const diff = "@@ -2,0 +3,5 @@\n@@ -10 +15,2 @@\n@@ -20,3 +25,0 @@\n";
    expect([2, 3, 10, 11, 23].map((line) => lineAfter(diff, line))).toEqual([2, 8, 15, 17, 26]);
  });

  test("a cluster is new when it grew, but not when it moved or shrank", () => {
    const cluster = (key, ...ids) => ({ key, members: ids.map((id) => ({ id })) });
    const before = [cluster("f", "a", "b"), cluster("g/h/i", "g", "h", "i")];
    expect(newClusters(before, [cluster("f", "a", "moved"), cluster("g/h", "g", "h")])).toEqual([]);
    expect(newClusters(before, [cluster("f", "a", "b", "c")])).toEqual([cluster("f", "c", "a", "b")]);
  });
});

describe("samples and tables", () => {
  const tool = { name: "tool", title: "Tool", rule: "lenient", languages: ["rust"] };
  const outcome = (id, fields, alarms, failure) => ({
    tool,
    case: { id, commit: id, split: "tuning", language: "rust", ...fields },
    alarms,
    failure,
  });
  const alarms = [1, 2, 3, 4, 5].map((line) => alarm(at("a.rs", line, line), at("b.rs", line, line)));
  const ordinary = ["one", "two", "three"].map((id) => outcome(id, { list: "ordinary", added_lines: 500 }, alarms));

  test("a draw depends on the seed alone, and takes at most two alarms of a commit", () => {
    const drawn = drawAlarms([...ordinary, outcome("quiet", { list: "quiet" }, alarms)], 100, 1);
    expect(drawn.map(({ commit }) => commit).sort()).toEqual(["one", "one", "three", "three", "two", "two"]);
    expect(drawAlarms(ordinary.toReversed(), 4, 1)).toEqual(drawn.slice(0, 4));
    expect(drawAlarms(ordinary, 100, 2)).not.toEqual(drawn);
  });

  test("a draw of two tools takes as many from each, and its sample has each pair once and names no tool", () => {
    const second = ordinary.map((one) => ({ ...one, tool: { ...tool, name: "second" } }));
    const drawn = drawAlarms([...ordinary, ...second], 3, 1);
    expect(
      drawn
        .map((pointer) => pointer.tool)
        .sort()
        .join(),
    ).toBe("second,second,second,tool,tool,tool");
    const after = new Map(["a.rs", "b.rs"].map((path) => [path, "1\n2\n3\n4\n5"]));
    const sample = sampleOf(
      drawn,
      ordinary.map((one) => one.case),
      () => ({ after }),
    );
    expect(sample).toHaveLength(3);
    expect(JSON.stringify(sample)).not.toMatch(/tool|second/);
    const { above, text, below } = sample[0].places[0];
    expect([above, text, below].filter(Boolean).join("\n")).toBe("1\n2\n3\n4\n5");
  });

  test("one actionable label is enough, and unlabelled or vanished alarms do not count", () => {
    const pointers = drawAlarms(ordinary, 100, 1);
    const [first, second] = pointers;
    const labels = [
      { pair: first.id, label: "boilerplate" },
      { pair: first.id, label: "actionable" },
      { pair: second.id, label: "coincidental" },
    ];
    expect(worthShowing(ordinary, { pointers, labels })).toEqual({ worth: 1, of: 2 });
    expect(worthShowing([], { pointers, labels })).toEqual({ worth: 0, of: 0 });
  });

  test("a failure is a miss, never silence", () => {
    const merged = { list: "merged", unit: "block", kind: "near", ...MERGED };
    const outcomes = [
      outcome("found", merged, [alarm(MERGED.copy, ORIGINAL)]),
      outcome("crashed", merged, [], "crash"),
      outcome("silent", { list: "quiet" }, []),
      outcome("spoke", { list: "quiet" }, alarms),
      outcome("crashed too", { list: "quiet" }, [], "crash"),
      ordinary[0],
    ];
    const cases = outcomes.map((one) => one.case);
    const report = renderReport(cases, outcomes, [tool], { pointers: [], labels: [] });
    expect(report).toContain("| Tool | 50% (1/2) | 1 of 2 | 10.0 | not measured |");
    expect(report).toContain("Tool failed on 2 cases");
    expect(detailsOf(outcomes).map(({ result }) => result)).toEqual(["failure", "alarms", "failure", "alarms"]);
  });
});
