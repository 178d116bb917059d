// After changing a key, rewrite the schema for editors: UPDATE_SCHEMA=1 bun test test/settings && bun run format

import { expect, test } from "bun:test";
import { join } from "node:path";
import Ajv from "ajv";
import { toJSONSchema } from "zod/mini";
import defaults from "../../config/defaults.yaml";
import { LANGUAGES } from "../../src/languages/list.ts";
import { parseSettings } from "../../src/settings/parse.ts";
import { SETTINGS_SCHEMA } from "../../src/settings/schema.ts";

const ROOT = join(import.meta.dir, "../..");
const published = Bun.file(join(ROOT, "config/precedent.schema.json"));

function derived() {
  const { $schema, ...schema } = toJSONSchema(SETTINGS_SCHEMA, { target: "draft-7" });
  for (const [key, value] of Object.entries(defaults)) schema.properties[key].default = value;
  return { $schema, title: "precedent.yaml", ...schema };
}

test("the schema for editors is current", async () => {
  if (process.env.UPDATE_SCHEMA) await published.write(`${JSON.stringify(derived(), null, 2)}\n`);
  expect(await published.json()).toEqual(derived());
});

test("every language can be named, and is read by default", () => {
  expect(defaults.languages).toEqual(LANGUAGES.map(({ name }) => name));
});

test.each([
  [{ languages: ["python"] }, true],
  [{ languages: ["javascript"] }, false],
  [{ languages: [] }, false],
  [{ exclude: ["vendor/", "**/*_gen.rs"], min_score: 1, tests: false, filter: false }, true],
  [{ exclude: ["!src"] }, false],
  [{ exclude: "vendor" }, false],
  [{ min_score: 1.5 }, false],
  [{ test: true }, false],
])("an editor and the program agree on %j", async (settings, isValid) => {
  expect(new Ajv().validate(await published.json(), settings)).toBe(isValid);
  const parse = () => parseSettings(JSON.stringify(settings));
  if (isValid) expect(parse()).toEqual(settings);
  else expect(parse).toThrow("precedent.yaml:1: ");
});

test("the manual lists every key with its default, and its example is valid", async () => {
  const manual = await Bun.file(join(ROOT, "docs/settings.md")).text();
  const rows = [...manual.matchAll(/^\| `(\w+)` +\| `(.+?)` +\|/gm)].map(([, key, value]) => [key, JSON.parse(value)]);
  expect(Object.fromEntries(rows)).toEqual(defaults);
  expect(Object.keys(defaults)).toEqual(Object.keys(SETTINGS_SCHEMA.shape));
  expect(parseSettings(manual.match(/```yaml\n(.*?)```/s)[1])).toHaveProperty("exclude");
});
