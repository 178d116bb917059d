// Made-up Rust of any size, the same on every run, for the stress cases.

import type { Files } from "../tree.ts";

const WORDS = `account batch cache cursor depth entry field frame graph header index job key layer limit node offset
  packet query range record route schema shard signal slot span stream task token window zone`.split(/\s+/);

type Name = () => string;

const STATEMENTS: ((name: Name) => string)[] = [
  (name) => `let ${name()} = input.${name()}(total)?;`,
  (name) => `total += ${name()}(input, "${name()}").len();`,
  (name) => `if input.${name()} > total {\n        return Err(Error::new("${name()}"));\n    }`,
  (name) => `for item in input.${name()}() {\n        total = total.max(item.${name()});\n    }`,
  (name) => `let ${name()}: Vec<_> = input.${name()}.iter().map(|x| x.${name()}()).collect();`,
  (name) => `while let Some(next) = ${name()}(total) {\n        total -= next.${name()};\n    }`,
  (name) => `${name()}::${name()}(&input.${name()}, total)?;`,
];

const LINES_PER_FUNCTION = 24;

/** A function of exactly 24 lines, with the blank one after it, that resembles no function of another seed. */
export function uniqueFunction(seed: string): string {
  let drawn = 0;
  const pick = <T>(choices: T[]): T => choices[Bun.hash.xxHash32(`${seed}:${drawn++}`) % choices.length];
  const name: Name = () => `${pick(WORDS)}_${pick(WORDS)}_${pick(WORDS)}`;
  const lines = [`pub fn ${name()}_${seed}(input: &Input) -> Result<usize, Error> {`, "    let mut total = 0;"];
  const ending = ["    Ok(total)", "}", ""];
  while (lines.length + ending.length < LINES_PER_FUNCTION) {
    const statement = `    ${pick(STATEMENTS)(name)}`.split("\n");
    if (lines.length + statement.length + ending.length <= LINES_PER_FUNCTION) lines.push(...statement);
  }
  return `${[...lines, ...ending].join("\n")}\n`;
}

export function uniqueModule(seed: string, lines: number): string {
  return repeat(Math.ceil(lines / LINES_PER_FUNCTION), (at) => uniqueFunction(`${seed}_${at}`)).join("");
}

/** Functions that differ in their name and one number. */
export function nearIdenticalModule(functions: number): string {
  const model = uniqueFunction("family");
  return repeat(functions, (at) => model.replace("_family", `_family_${at}`).replace("= 0;", `= ${at};`)).join("");
}

export function literalTable(rows: number): string {
  const row = (at: number): string =>
    `    (${at}, 0x${Bun.hash.xxHash32(`${at}`).toString(16)}, "${WORDS[at % WORDS.length]}"),\n`;
  return `pub static TABLE: &[(u32, u32, &str)] = &[\n${repeat(rows, row).join("")}];\n\n`;
}

/** A library crate with one file for each module. */
export function crateOf(modules: string[]): Files {
  return new Map([
    ["Cargo.toml", '[package]\nname = "stress"\nversion = "0.1.0"\nedition = "2021"\n'],
    ["src/lib.rs", modules.map((_, at) => `pub mod part_${at};\n`).join("")],
    ...modules.map((text, at): [string, string] => [`src/part_${at}.rs`, text]),
  ]);
}

export function repeat<T>(count: number, make: (at: number) => T): T[] {
  return Array.from({ length: count }, (_, at) => make(at));
}
