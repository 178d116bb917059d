import { expect, test } from "bun:test";
import { timingLine } from "../../bench/speed/compare.ts";
import { crateOf, repeat, uniqueModule } from "../../bench/speed/generate.ts";
import { namesTheCopy, planter } from "../../bench/speed/plant.ts";

test("a row gives the median time, the mean CPU time, and the ratio to the fastest peer", () => {
  const own = repeat(20, (at) => ({ ms: 20 - at, cpuMs: at === 0 ? 210 : 10 }));
  const peers = { slow: [{ ms: 900, cpuMs: 1800 }], quick: [{ ms: 419.9, cpuMs: 500 }] };
  expect(timingLine("check", 40, own, peers)).toEqual([
    ...["check", "20", "10.5 / 20.0", "slow 900 / 1,800; quick 420 / 500"],
    ...["39.9", "40", "**no**"],
  ]);
  expect(timingLine("check", 39, own, peers).at(-1)).toBe("yes");
  expect(timingLine("log", undefined, own, {}).slice(3)).toEqual(["", "", "", ""]);
});

const bodyOf = (line) => repeat(25, (at) => `    ${line}(${at})`).join("\n");
const modulesOf = (extension, text) =>
  new Map(repeat(10, (at) => [`src/m${at}.${extension}`, text(at) + "\n".repeat(at)]));

test.each([
  ["rust", crateOf(repeat(10, (at) => uniqueModule(`m${at}`, 100)))],
  ["typescript", modulesOf("ts", (at) => `export function f${at}(a: number): void {\n${bodyOf(`g${at}`)}\n}\n`)],
  ["python", modulesOf("py", (at) => `import os\n\n\ndef f${at}(a):\n${bodyOf(`g${at}`)}\n\n\nEND = 1\n`)],
])("in %s, every turn edits three files afresh and adds one copy", (language, base) => {
  const [first, second] = [1, 2].map(planter(base, language));
  const differing = (a, b) => [...a.keys()].filter((path) => a.get(path) !== b.get(path));
  expect(differing(first.files, base)).toHaveLength(3);
  expect(differing(first.files, second.files)).toHaveLength(3);
  const all = [...first.files.values()].join("");
  const rest = (name) => all.split(` ${name}(`)[1].split(/\n\}|\n\n/)[0];
  expect(rest(first.copy)).toBe(rest(first.original));
});

test("an answer counts only if one item names both the copy and its original", () => {
  const json = (...groups) =>
    JSON.stringify({ groups: groups.map((names) => ({ places: names.map((name) => ({ name })) })) });
  const note = (...groups) => groups.map((names, at) => `${at + 1}. \`${names.join("`\n   ≈ `")}\`\n`).join("");
  const turn = { copy: "twin", original: "load" };
  for (const render of [json, note]) {
    expect(namesTheCopy(render(["x", "y"], ["a::twin", "b::load"]), turn)).toBe(true);
    expect(namesTheCopy(render(["a::twin", "x"], ["y", "b::load"]), turn)).toBe(false);
    expect(namesTheCopy(render(["a::twin", "b::reload", "load::other"]), turn)).toBe(false);
    expect(namesTheCopy(render(), turn)).toBe(false);
  }
});
