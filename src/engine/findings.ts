// Puts groups together with the files that they were found in.

import type { Findings, Group } from "../code/findings.ts";
import type { SourceFile } from "../code/unit.ts";

export function findingsOf(root: string, groups: Group[], files: SourceFile[]): Findings {
  const sources = new Map(files.map(({ path, syntax }) => [path, syntax.source]));
  const searched = files
    .filter(({ syntax }) => !syntax.skipped)
    .map(({ path, syntax }) => ({ path, lines: syntax.lines }));
  return { root, groups, files: searched, textOf: textReader((path) => sources.get(path) as Uint8Array) };
}

export function textReader(sourceOf: (path: string) => Uint8Array): Findings["textOf"] {
  const lines = new Map<string, string[]>();
  return ({ path, startLine, endLine }) => {
    if (!lines.has(path)) lines.set(path, new TextDecoder().decode(sourceOf(path)).split(/\r?\n/));
    return (lines.get(path) as string[]).slice(startLine - 1, endLine).join("\n");
  };
}
