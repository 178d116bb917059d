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
    crate: "shop",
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
