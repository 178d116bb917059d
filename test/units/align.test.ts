import { expect, test } from "bun:test";
import { align } from "../../src/base/align.ts";
import { replay } from "../../src/detector/lineage/replay.ts";
import { Random } from "../support/random.ts";

function aligned(a, b) {
  const partners = new Int32Array(a.length);
  align(a, a.length, b, b.length, partners);
  const pairs = [...partners.entries()].filter(([, partner]) => partner >= 0);
  expect(pairs.every(([i, j], at) => a[i] === b[j] && (at === 0 || pairs[at - 1][1] < j))).toBe(true);
  return pairs.length;
}

function longestByTable(a, b) {
  let row = new Array(b.length + 1).fill(0);
  for (const value of a) {
    const next = [0];
    for (let j = 0; j < b.length; j++) next.push(value === b[j] ? row[j] + 1 : Math.max(row[j + 1], next[j]));
    row = next;
  }
  return row[b.length];
}

test("the alignment is as long as the textbook table says, across word boundaries", () => {
  const random = new Random(1);
  for (let round = 0; round < 300; round++) {
    const alphabet = random.pick([[1, 2], [-7, 0, 3, 9, 11], [...Array(40).keys()]]);
    const sequence = () =>
      Int32Array.from({ length: random.pick([0, 1, 31, 32, 33, 64, 65, 150]) }, () => random.pick(alphabet));
    const [a, b] = [sequence(), sequence()];
    expect(aligned(a, b)).toBe(longestByTable(a, b));
  }
});

test("long sequences are aligned in parts, and lose at most a value at each cut", () => {
  const a = Int32Array.from({ length: 30_000 }, (_, at) => at);
  const b = a.filter((value) => value % 1000 !== 0 && value !== 29_999);
  expect(aligned(a, b)).toBeGreaterThanOrEqual(b.length - 7);
});

test.each([
  ["changes in two places", "a b c d", "A b c d", "a b c D", "A b c D"],
  ["a removal next to an insertion", "a own", "a", "a own theirs", "a theirs"],
  ["the same insertion on both sides", "a c", "a b c", "a b c", "a b c"],
  ["two insertions in one place", "a c", "a x c", "a y c", "a x y c"],
])("replay combines %s", (_, base, ours, theirs, expected) => {
  const [first, second, third] = [base, ours, theirs].map((words) => Buffer.from(words.replaceAll(" ", "\n")));
  expect(
    Buffer.from(replay(first, second, third))
      .toString()
      .trim()
      .replaceAll("\n", " "),
  ).toBe(expected);
});
