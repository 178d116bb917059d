// Findings made up from text, for testing the reports without the detector.

/** `where` is `path:line`. */
export function place(where, text, more = {}) {
  const [, path, line] = where.match(/^(.*):(\d+)$/s);
  const startLine = Number(line);
  return {
    path,
    startLine,
    endLine: startLine + text.split("\n").length - 1,
    name: text.match(/fn (\w+)/)?.[1] ?? "item",
    kind: "function",
    isNew: false,
    isTest: false,
    visibility: "pub",
    package: "crate shop",
    language: "rust",
    text,
    ...more,
  };
}

export function group(id, places, more = {}) {
  return {
    id,
    type: 1,
    overlap: 1,
    tokens: 40,
    score: 0.9,
    reasons: ["same name"],
    difference: undefined,
    action: "replace",
    advice: "call `crate::total`",
    places,
    partOfCopiedFile: false,
    ...more,
  };
}

/** What a third place has. */
export function compared(more = {}) {
  return { comparison: { type: 1, overlap: 1, tokens: 40, action: "replace", advice: "call it", ...more } };
}

/** Each file that a place is in has 100 lines. */
export function findings(groups, more = {}) {
  const paths = new Set(groups.flatMap(({ places }) => places.map(({ path }) => path)));
  const files = [...paths].map((path) => ({ path, lines: 100 }));
  return { root: "/home/shop", groups, files, textOf: ({ text }) => text, ...more };
}

/** Text of so many lines. */
export function filler(lines) {
  return Array.from({ length: lines }, (_, line) => `step(${line});`).join("\n");
}

/** The options of a scan that is given none. */
export const WHOLE_SCAN = {
  format: "text",
  paths: [],
  productionOnly: false,
  all: false,
  colour: false,
  dropped: 0,
  isBelowSettings: false,
  isElsewhere: false,
};

/** Groups of two to five places that overlap one another, in a file for every two groups and 40 folders. */
export function manyGroups(count) {
  const placeOf = (at, side) => {
    const file = (at * 7 + side * 131) % (count >> 1);
    const lines = Array.from(
      { length: 8 + (at % 25) },
      (_, line) => `    let part_${line} = load(source_${at}, ${line * side})?;`,
    );
    const where = `packages/p${file % 40}/src/file_${file}.rs:${1 + (at % 3) * 20}`;
    return place(where, lines.join("\n"), { name: `file_${file}::job_${at}`, ...(side > 1 && compared()) });
  };
  const groups = Array.from({ length: count }, (_, at) => {
    const places = Array.from({ length: 2 + (at % 4) }, (_, side) => placeOf(at, side));
    return group((0x10000000 + at * 7919).toString(16), places, { overlap: 0.6 + (at % 5) / 10 });
  });
  return findings(groups);
}
