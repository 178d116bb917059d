// The agent's turn as the speed benchmark plays it: three files edited, one function copied.

import { UserError } from "../../src/base/errors.ts";
import type { LanguageName } from "../detection/languages.ts";
import type { JsonGroup } from "../json.ts";
import type { Files } from "../tree.ts";

export interface Turn {
  files: Files;
  /** The names of the two functions that a right answer gives. */
  copy: string;
  original: string;
}

interface PlainFunction {
  name: string;
  text: string;
}

interface Dialect {
  /** Matches the paths of the files to edit. */
  paths: RegExp;
  /** A top-level function of formatted code, with its name. */
  function: RegExp;
  /** Where its body opens, and a statement to put there. */
  opening: RegExp;
  statement(serial: number): string;
  /** Text after which something may only look like a function. */
  trap: RegExp;
}

const DIALECTS: Record<LanguageName, Dialect> = {
  rust: {
    paths: /(^|\/)src\/.*\.rs$/,
    function: /^(?:pub\S* )?fn (\w+).*\n(?:(?:[ \t){w].*)?\n)+?\}$/gm,
    opening: /\{\n/,
    statement: (serial) => `    let _turn = ${serial};\n`,
    trap: /r#"/,
  },
  typescript: {
    paths: /(^|\/)src\/.*\.ts$/,
    function: /^(?:export )?(?:async )?function (\w+).*\) ?(?::.*)?\{\n(?:(?:[ \t].*)?\n)+?\}$/gm,
    opening: /\{\n/,
    statement: (serial) => `  const _turn = ${serial};\n`,
    trap: /`\n/,
  },
  python: {
    paths: /^[^.].*\.py$/,
    function: /(?<=\n\n)^(?:async )?def (\w+).*:\n(?:(?:[ \t].*)?\n)+?(?=\n\n\S)/gm,
    opening: /:\n(?: +""".*?"""\n)?/s,
    statement: (serial) => `    _turn = ${serial}\n`,
    trap: /[=(] ?f?"""|'''/,
  },
};
const LINES = { least: 20, most: 60 };
/** Where the chosen files stand in order of size. Agents mostly work in the larger ones. */
const SOURCE_RANK = 0.4;
const EDITED_RANKS = [0.5, 0.65, 0.8];

/** Every `serial` gives text that no cache has seen. */
export function planter(base: Files, language: LanguageName): (serial: number) => Turn {
  const dialect = DIALECTS[language];
  const usable = [...base]
    .filter(([path, text]) => dialect.paths.test(path) && !path.includes("test") && !dialect.trap.test(text))
    .map(([path, text]) => ({ path, size: text.length, functions: functionsIn(text, dialect) }))
    .filter(({ functions }) => functions.length > 0)
    .sort((a, b) => a.size - b.size);
  if (usable.length === 0) {
    throw new UserError(`no function of ${LINES.least} to ${LINES.most} lines to copy: choose a larger project`);
  }
  const atRank = (rank: number): (typeof usable)[0] => usable[Math.floor(rank * usable.length)];
  const original = atRank(SOURCE_RANK).functions.at(-1) as PlainFunction;
  const edited = EDITED_RANKS.map(atRank);

  return (serial) => {
    const files = new Map(base);
    for (const { path, functions } of edited) {
      const { text } = functions[0];
      const changed = text.replace(dialect.opening, `$&${dialect.statement(serial)}`);
      files.set(path, (base.get(path) as string).split(text).join(changed));
    }
    const copy = `planted_${serial}_copy`;
    const { path } = edited[0];
    files.set(
      path,
      `${files.get(path)}\n${original.text.replace(new RegExp(` ${original.name}(?=[(<[])`), ` ${copy}`)}\n`,
    );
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

function functionsIn(text: string, dialect: Dialect): PlainFunction[] {
  return [...text.matchAll(dialect.function)]
    .map(([whole, name]) => ({ name, text: whole, lines: whole.split("\n").length }))
    .filter(({ name, lines }) => name !== "main" && lines >= LINES.least && lines <= LINES.most);
}
