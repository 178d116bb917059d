// Asks git what a project's .gitattributes say of its files.

import { readFileSync } from "node:fs";
import { git } from "./git.ts";
import { gitFoldersOf } from "./project.ts";
import { statsOf } from "./stamp.ts";

export const ATTRIBUTES_FILE = ".gitattributes";
export const MARKED_GENERATED = `marked as generated in ${ATTRIBUTES_FILE}`;
const GENERATED = "linguist-generated";

/** Most projects mark nothing, and this saves them a git process. `files` are their .gitattributes. */
export function mayMarkGenerated(root: string, files: string[]): boolean {
  return [`${gitFoldersOf(root).common}/info/attributes`, ...files.map((file) => `${root}/${file}`)].some((path) => {
    try {
      return statsOf(path)?.isFile() && readFileSync(path).includes(GENERATED);
    } catch {
      return false;
    }
  });
}

/** With `index`, the path of an index file, the .gitattributes in it decide instead of those on the disk. */
export async function markedGenerated(root: string, paths: string[], index?: string): Promise<Set<string>> {
  const values = await attributeOf(root, GENERATED, paths, index);
  return new Set(values.keys().filter((path) => !["false", "unset"].includes(values.get(path) as string)));
}

/** Leaves out the paths of which nothing is said. */
export async function attributeOf(
  root: string,
  name: string,
  paths: string[],
  index?: string,
): Promise<Map<string, string>> {
  const args = ["check-attr", "-z", "--stdin", ...(index ? ["--cached"] : []), name];
  const fields = (await git(root, args, { input: paths.map((path) => `${path}\0`).join(""), index }))
    .toString()
    .split("\0");
  const values = new Map<string, string>();
  for (let at = 0; at + 2 < fields.length; at += 3)
    if (fields[at + 2] !== "unspecified") values.set(fields[at], fields[at + 2]);
  return values;
}
