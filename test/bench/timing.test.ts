import { expect, test } from "bun:test";
import { timingLine } from "../../bench/speed/compare.ts";
import { crateOf, repeat, uniqueModule } from "../../bench/speed/generate.ts";
import { namesTheCopy, planter } from "../../bench/speed/plant.ts";

test("a row gives medians, 95th percentiles and the ratio to the faster peer", () => {
  const own = repeat(20, (at) => 20 - at);
  expect(timingLine({ title: "check", target: 40 }, own, [900], [419.9]).slice(1)).toEqual([
    "10.5 (19.0)",
    "900 (900)",
    "420 (420)",
    "39.9",
    "40",
    "**no**",
  ]);
  expect(timingLine({ title: "start", target: 3 }, [100], [300]).slice(3)).toEqual(["", "3.0", "3", "yes"]);
});

test("every turn edits three files afresh and adds one copy", () => {
  const base = crateOf(repeat(10, (at) => uniqueModule(`m${at}`, 100)));
  const [first, second] = [1, 2].map(planter(base));
  const differing = (a, b) => [...a.keys()].filter((path) => a.get(path) !== b.get(path));
  expect(differing(first.files, base)).toHaveLength(3);
  expect(differing(first.files, second.files)).toHaveLength(3);
  const all = [...first.files.values()].join("");
  const rest = (name) => all.split(`fn ${name}(`)[1].split("\n}")[0];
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
