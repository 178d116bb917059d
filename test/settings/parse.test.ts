import { expect, test } from "bun:test";
import { UserError } from "../../src/base/errors.ts";
import { parseSettings } from "../../src/settings/parse.ts";

const FULL = '# Ours\nexclude:\n  - vendor/\n  - "*_généré.rs"\nmin_score: 0.7\ntests: false\nfilter: false\n';
const SAVED_AS = {
  plain: (text) => text,
  "with a BOM": (text) => `\uFEFF${text}`,
  "with CRLF": (text) => text.replaceAll("\n", "\r\n"),
  "with CR": (text) => text.replaceAll("\n", "\r"),
  "with a BOM and CRLF": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  "without a last line end": (text) => text.trimEnd(),
};

for (const [form, saved] of Object.entries(SAVED_AS)) {
  test(`every key is read, saved ${form}`, () => {
    const exclude = ["vendor/", "*_généré.rs"];
    expect(parseSettings(saved(FULL))).toEqual({ exclude, min_score: 0.7, tests: false, filter: false });
    expect(parseSettings(saved("tests: false\n"))).toStrictEqual({ tests: false });
  });

  test(`a file that sets nothing is fine, saved ${form}`, () => {
    for (const text of ["", "\n\n", "# only\n# comments\n", "---\n", "exclude:\n  # - vendor\n"]) {
      expect(parseSettings(saved(text))).toStrictEqual({});
    }
  });

  test(`an error counts lines, saved ${form}`, () => {
    expect(errorOf(saved("# a\n\ntests: true\nfilter: 3\n"))).toBe("4: `filter` must be true or false");
  });
}

function errorOf(text) {
  try {
    return parseSettings(text);
  } catch (error) {
    expect(error).toBeInstanceOf(UserError);
    return error.message.replace(/^precedent\.yaml:/, "");
  }
}

const QUOTES = 'a pattern that starts with `*` or `!` needs quotes, such as "*.rs"';

test.each([
  ["tests: true\nexlude: []\n", "2: unknown key `exlude`; did you mean `exclude`?"],
  ["minScore: 0.6\n", "1: unknown key `minScore`; did you mean `min_score`?"],
  ["include_tests: true\n", "1: unknown key `include_tests`; did you mean `tests`?"],
  ["ignore: [a]\n", "1: unknown key `ignore`; did you mean `exclude`?"],
  ["include: [src]\n", "1: unknown key `include`; the keys are exclude, languages, min_score, tests, filter"],
  ["colour:\n", "1: unknown key `colour`; the keys are exclude, languages, min_score, tests, filter"],
  ['"a\\nb\\e": 1\n', "1: unknown key `a\\u{a}b\\u{1b}`; the keys are exclude, languages, min_score, tests, filter"],
  ["\nmin_score: 60\n", "2: `min_score` must be a number from 0 to 1 without quotes, such as 0.6"],
  ["min_score: 0,6\n", "1: `min_score` must be a number from 0 to 1 without quotes, such as 0.6"],
  ["min_score: .nan\n", "1: `min_score` must be a number from 0 to 1 without quotes, such as 0.6"],
  ["# a\nmin_score:\u00a00.6\ntests: true\n", "2: this line has a no-break space; replace it with a plain one"],
  ["tests: no\n", "1: `tests` must be true or false"],
  ["exclude: vendor\n", '1: `exclude` must be a list of patterns, such as ["vendor", "*_generated.rs"]'],
  [
    "exclude:\n  - a\n  - 2024\n",
    '3: `exclude` holds something that is not a pattern; write one in quotes, such as "src/generated"',
  ],
  ["exclude:\n  - a\n  - *.rs\n", `3: ${QUOTES}`],
  ["exclude: [**/gen]\n", `1: ${QUOTES}`],
  ["exclude:\n  - !src\n", `2: ${QUOTES}`],
  ['exclude:\n  - "!src"\n', "2: `exclude` cannot take files back with `!`; list only what to leave out"],
  ["exclude:\n  - src\\gen\n", "2: `exclude` separates folders with `/`, not `\\`"],
  ["exclude: [../a]\n", "1: `exclude` cannot reach outside the project; write the pattern from the project's root"],
  ["tests: true\ntests: false\n", "2: this key is set twice; keep one"],
  ["exclude:\n\t- a\n", "2: a tab indents this line; use spaces"],
  ["tests: true\n---\nfilter: true\n", "2: a second document starts here; remove the `---`"],
  ["# a\nmin_score = 0.6\n", "2: write each setting as `key: value`, such as `min_score: 0.6`"],
  ["- vendor\n", "1: write each setting as `key: value`, such as `min_score: 0.6`"],
])("%j is refused with its line and the fix", (text, message) => {
  expect(errorOf(text)).toBe(message);
});

test("an unclosed list is reported on the last line, not past it", () => {
  expect(errorOf("tests: true\nexclude: [a, b\n")).toMatch(/^2: not valid YAML \([^\n]+$/);
});
