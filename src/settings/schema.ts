// The keys of precedent.yaml and the values that each takes. config/precedent.schema.json is derived from this.

import {
  array,
  boolean,
  describe,
  gte,
  lte,
  minLength,
  number,
  enum as oneOf,
  optional,
  regex,
  strictObject,
  string,
} from "zod/mini";
import { LANGUAGES } from "../languages/list.ts";

const LANGUAGE_NAMES = LANGUAGES.map(({ name }) => name);

const NOT_A_PATTERN = 'holds something that is not a pattern; write one in quotes, such as "src/generated"';
const NOT_LANGUAGES = `must list one or more of [${LANGUAGE_NAMES.join(", ")}]; typescript includes JavaScript`;
const NOT_A_SCORE = "must be a number from 0 to 1 without quotes, such as 0.6";
const NOT_A_SWITCH = "must be true or false";

// Each of these patterns would silently match no file, or nearly all of them.
const pattern = string(NOT_A_PATTERN).check(
  regex(/\S/, NOT_A_PATTERN),
  regex(/^(?!!)/, "cannot take files back with `!`; list only what to leave out"),
  regex(/^(?!.*\\[\w*])/, "separates folders with `/`, not `\\`"),
  regex(/^(?!\.\.(\/|$))/, "cannot reach outside the project; write the pattern from the project's root"),
);

/** An error message continues a sentence that starts with the key. */
export const SETTINGS_SCHEMA = strictObject({
  exclude: optional(array(pattern, 'must be a list of patterns, such as ["vendor", "*_generated.rs"]')).check(
    describe("Files and folders to leave out, as globs from the root. One without a slash matches at any depth."),
  ),
  languages: optional(
    array(oneOf(LANGUAGE_NAMES, NOT_LANGUAGES), NOT_LANGUAGES).check(minLength(1, NOT_LANGUAGES)),
  ).check(describe("The languages to read. typescript includes JavaScript.")),
  min_score: optional(number(NOT_A_SCORE).check(gte(0, NOT_A_SCORE), lte(1, NOT_A_SCORE))).check(
    describe("The lowest score that is reported. Raise it for fewer findings, lower it for more."),
  ),
  tests: optional(boolean(NOT_A_SWITCH)).check(describe("Report duplicates within test code.")),
  filter: optional(boolean(NOT_A_SWITCH)).check(
    describe("Let the filter model drop groups, where one is installed and calibrated."),
  ),
});
