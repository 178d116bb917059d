// The agent's turn as the speed benchmark plays it: three files edited, one function copied.

import { UserError } from "../../src/base/errors.ts";
import type { JsonGroup } from "../json.ts";
import type { Files } from "../tree.ts";

export interface Turn {
  files: Files;
  /** The names of the two functions that a right answer gives. */
  copy: string;
  original: string;
}

interface RustFunction {
  name: string;
  text: string;
}

/** A top-level function of formatted code: up to its closing brace, only `where`, `)` and `{` start a line. */
const FUNCTION = /^(?:pub\S* )?fn (\w+).*\n(?:(?:[ \t){w].*)?\n)+?\}$/gm;
const LINES = { least: 20, most: 60 };
/** Where the chosen files stand in order of size. Agents mostly work in the larger ones. */
const SOURCE_RANK = 0.4;
const EDITED_RANKS = [0.5, 0.65, 0.8];

/** Every `serial` gives text that no cache has seen. */
export function planter(base: Files): (serial: number) => Turn {
  const usable = [...base]
    // A raw string may hold something that only looks like a function.
    .filter(([path, text]) => /(^|\/)src\/.*\.rs$/.test(path) && !path.includes("test") && !text.includes('r#"'))
    .map(([path, text]) => ({ path, size: text.length, functions: functionsIn(text) }))
    .filter(({ functions }) => functions.length > 0)
    .sort((a, b) => a.size - b.size);
  if (usable.length === 0) {
    throw new UserError(`no function of ${LINES.least} to ${LINES.most} lines to copy: choose a larger crate`);
  }
  const atRank = (rank: number): (typeof usable)[0] => usable[Math.floor(rank * usable.length)];
  const original = atRank(SOURCE_RANK).functions.at(-1) as RustFunction;
  const edited = EDITED_RANKS.map(atRank);

  return (serial) => {
    const files = new Map(base);
    for (const { path, functions } of edited) {
      const { text } = functions[0];
      const changed = text.replace("{\n", `{\n    let _turn = ${serial};\n`);
      files.set(path, (base.get(path) as string).split(text).join(changed));
    }
    const copy = `planted_${serial}_copy`;
    const { path } = edited[0];
    files.set(path, `${files.get(path)}\n${original.text.replace(`fn ${original.name}`, `fn ${copy}`)}\n`);
    return { files, copy, original: original.name };
  };
}

/** Whether a note, or one group of a JSON report, names both the copy and its original. */
export function namesTheCopy(output: string, { copy, original }: Omit<Turn, "files">): boolean {
  const items = output.startsWith("{")
    ? (JSON.parse(output).groups as JsonGroup[]).map(({ places }) => places.map(({ name }) => `${name}\``).join())
    : output.split(/^\d+\. /m);
  return items.some((item) => [copy, original].every((name) => new RegExp(`\\b${name}\``).test(item)));
}

function functionsIn(text: string): RustFunction[] {
  return [...text.matchAll(FUNCTION)]
    .map(([whole, name]) => ({ name, text: whole, lines: whole.split("\n").length }))
    .filter(({ name, lines }) => name !== "main" && lines >= LINES.least && lines <= LINES.most);
}
