// A paste gets `replace`, with its variables renamed or not. With one token changed, it never does.
// PRECEDENT_TEST_SEEDS asks for more rounds.

import { expect, test } from "bun:test";
import { comparedModules } from "../support/pairs.ts";
import { Random } from "../support/random.ts";
import { SNIPPETS, snippet } from "../support/snippets.ts";

const SEED = 1;
const ROUNDS = 10 * Number(process.env.PRECEDENT_TEST_SEEDS ?? 4);
const STRING = /'"'|"(?:[^"\\]|\\.)*"/g;
const OPERATORS = ["+", "-", "*", "/", "%", "<", ">", "<=", ">=", "==", "!=", "&&", "||", "+=", "-=", "<<", "|", "^"];

/** Changes one of the pattern's matches, outside strings unless it looks for those. Undefined if there is none. */
function changed(text, random, pattern, change) {
  const code = pattern === STRING ? text : text.replace(STRING, (string) => '"'.repeat(string.length));
  const matches = [...code.matchAll(pattern)];
  if (matches.length === 0) return undefined;
  const match = random.pick(matches);
  return (
    text.slice(0, match.index) +
    change(...match, text.substr(match.index, match[0].length)) +
    text.slice(match.index + match[0].length)
  );
}

const CHANGES = {
  "an operator": (text, random) =>
    changed(text, random, /(?<= )(?:[-+*/%<>|^]|[-+<>=!]=|&&|\|\||<<)(?= )/g, (old) =>
      random.pick(OPERATORS.filter((each) => each !== old)),
    ),
  "a negation": (text, random) => changed(text, random, /\b(?:if|while) (?!let)/g, (old) => `${old}!`),
  "the end of a range": (text, random) => changed(text, random, /\.\.=?/g, (old) => (old === ".." ? "..=" : "..")),
  "a number": (text, random) => changed(text, random, /\b\d+\b/g, (old) => String(Number(old) + 1)),
  "a string, by one space": (text, random) =>
    changed(text, random, STRING, (old) => {
      const at = 1 + random.below(old.length - 1);
      return `${old.slice(0, at)} ${old.slice(at)}`;
    }),
  "a method": (text, random) => changed(text, random, /(?<=\w\.|\)\.)[a-z_]+(?=\()/g, (old) => `${old}_mut`),
  "the order of two arguments": (text, random) =>
    changed(text, random, /\(([\w&.]+), (?!\1\))([\w&.]+)\)/g, (_, first, second) => `(${second}, ${first})`),
  "one use of a variable": (text, random) => {
    const names = variablesOf(text);
    if (names.length < 2) return undefined;
    const use = new RegExp(`(?<![.\\w]|let |mut )(?:${names.join("|")})\\b(?![(:!])`, "g");
    return changed(text, random, use, (old) => random.pick(names.filter((name) => name !== old)));
  },
  "a name's meaning": (text, random) => {
    const names = text.replace(STRING, "").match(/(?<!::)\b(?:[A-Z][a-z]+\w*|std|format(?=!)|vec(?=!))\b/g);
    if (!names) return undefined;
    const name = random.pick(names);
    const ways = [
      `use elsewhere::${name};`,
      `use crate::other::Thing as ${name};`,
      `use elsewhere::{self, deep::{${name}}};`,
    ];
    return `${/^(format|vec)$/.test(name) ? `macro_rules! ${name} { () => {} }` : random.pick(ways)}\n${text}`;
  },
};

function variablesOf(text) {
  return [...new Set(Array.from(text.matchAll(/\blet (?:mut )?([a-z_]+) [=:]/g), ([, name]) => name))];
}

/** Renames the variables of `let`s, in format strings too. */
function disguised(text, random) {
  const names = variablesOf(text).filter(() => random.below(2) === 0);
  const pattern = new RegExp(
    `'"'|"(?:[^"\\\\]|\\\\.)*"|(?<![^.]\\.|::)\\b(${names.join("|") || "none"})\\b(?![(!]|::)`,
    "g",
  );
  const inString = (string) => string.replace(/(?<=\{)\w+/g, (name) => (names.includes(name) ? `my_${name}` : name));
  return text.replace(pattern, (match, name) => (name ? `my_${name}` : inString(match)));
}

const actionFor = async (copy, name) => (await comparedModules(copy, snippet(name), { name })).action;

test("a paste gets replace", async () => {
  const random = new Random(SEED);
  for (const name of [...SNIPPETS, ...SNIPPETS]) {
    const copy = disguised(snippet(name), random);
    expect(await actionFor(copy, name), copy).toBe("replace");
  }
});

for (const [kind, change] of Object.entries(CHANGES)) {
  test(`a change to ${kind} never gets replace`, async () => {
    const random = new Random(`${SEED} ${kind}`);
    for (let round = 0; round < ROUNDS; ) {
      const name = random.pick(SNIPPETS);
      const copy = change(disguised(snippet(name), random), random);
      if (copy === undefined) continue;
      expect(await actionFor(copy, name), copy).not.toBe("replace");
      round++;
    }
  });
}
