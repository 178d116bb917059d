// Reads commits and the index: their files, and the contents of those.

import { HISTORY } from "../../config/history.ts";
import { UserError } from "../base/errors.ts";
import { isSource } from "../languages/list.ts";
import { type FileIds, UNREAD } from "./contents.ts";
import { withoutForeign } from "./foreign.ts";
import { git, split, tryGit } from "./git.ts";
import type { Project } from "./project.ts";

/** All files of a commit or of the index, whatever their language. */
export interface Tree {
  fileIds: FileIds;
  links: FileIds;
}

export interface StagedTree extends Tree {
  /** Those that a sparse checkout keeps off the disk. */
  outside: Set<string>;
}

export async function commitNamed(root: string, name: string): Promise<string | undefined> {
  const { code, output } = await tryGit(root, [
    "rev-parse",
    "--quiet",
    "--verify",
    "--end-of-options",
    `${name}^{commit}`,
  ]);
  return code === 0 ? output.toString().trim() : undefined;
}

/** The same for several names that this program chose, in one process. */
export async function commitsNamed(root: string, names: string[]): Promise<(string | undefined)[]> {
  const input = names.map((name) => `${name}^{commit}\n`).join("");
  const lines = split(await git(root, ["cat-file", "--batch-check=%(objectname)"], { input }), "\n");
  return lines.map((line) => (line.includes(" ") ? undefined : line));
}

/** Where the work tree's history parted from `name`. */
export async function mergeBaseWith({ root, kind }: Project, name: string): Promise<string> {
  if (kind !== "git")
    throw new UserError(`--base needs git, and ${root} is not a work tree; use \`precedent start\` instead`);
  const [commit, merging] = await Promise.all([commitNamed(root, name), commitNamed(root, "MERGE_HEAD")]);
  const base = commit && (await tryGit(root, ["merge-base", commit, "HEAD", ...(merging ? [merging] : [])]));
  if (base && base.code === 0) return base.output.toString().trim();
  const problem = commit ? `\`${name}\` and HEAD have no common ancestor` : `there is no revision \`${name}\``;
  const isShallow = (await git(root, ["rev-parse", "--is-shallow-repository"])).toString().trim() === "true";
  if (isShallow)
    throw new UserError(
      `${problem} in this shallow clone; fetch the history (\`git fetch --unshallow\`, or \`fetch-depth: 0\` in CI)`,
    );
  throw new UserError(`${problem}; give --base a branch, tag or commit that this work tree grew from`);
}

export async function isPartialClone(root: string): Promise<boolean> {
  const keys = String.raw`^(remote\..*\.promisor|extensions\.partialclone)$`;
  return (await tryGit(root, ["config", "--get-regexp", keys])).code === 0;
}

/** The project's own source files in a commit. */
export async function fileIdsAt(root: string, commit: string): Promise<FileIds> {
  return ownSourcesIn((await treeAt(root, commit)).fileIds);
}

export function ownSourcesIn(tree: FileIds): FileIds {
  const sources = withoutForeign([...tree.keys()]).filter(isSource);
  return new Map(sources.map((path) => [path, tree.get(path) as string]));
}

export async function treeAt(root: string, commit: string): Promise<Tree> {
  const tree: Tree = { fileIds: new Map(), links: new Map() };
  for (const entry of split(await git(root, ["ls-tree", "-r", "-z", commit]), "\0")) {
    const tab = entry.indexOf("\t");
    partFor(tree, entry)?.set(entry.slice(tab + 1), entry.slice(entry.lastIndexOf(" ", tab) + 1, tab));
  }
  return tree;
}

/** A file that is in conflict is unread. */
export async function stagedTree(root: string, index?: string): Promise<StagedTree> {
  const tree: StagedTree = { fileIds: new Map(), links: new Map(), outside: new Set() };
  for (const entry of split(await git(root, ["ls-files", "-z", "-t", "--stage"], { index }), "\0")) {
    const tab = entry.indexOf("\t");
    const [tag, mode, id, stage] = entry.slice(0, tab).split(" ");
    partFor(tree, mode)?.set(entry.slice(tab + 1), stage === "0" ? id : UNREAD);
    if (tag === "S") tree.outside.add(entry.slice(tab + 1));
  }
  return tree;
}

/** Regular files have the modes 100644 and 100755, and links 120000. Submodules do not count. */
function partFor({ fileIds, links }: Tree, mode: string): FileIds | undefined {
  if (mode.startsWith("100")) return fileIds;
  return mode.startsWith("120") ? links : undefined;
}

/** Leaves out the ids that git does not have. */
export async function blobsOf(root: string, ids: string[]): Promise<Map<string, Uint8Array>> {
  const blobs = new Map<string, Uint8Array>();
  for (let next = 0, failures = 0; next < ids.length && failures < HISTORY.missingBlobs; failures++, next++) {
    // In a partial clone, an older git gives up at the first blob that it would have to fetch.
    const { output } = await tryGit(root, ["cat-file", "--batch"], { input: `${ids.slice(next).join("\n")}\n` });
    for (let at = 0; at < output.length; next++) {
      const start = output.indexOf("\n", at) + 1;
      const [id, type, size] = output.toString("latin1", at, start - 1).split(" ");
      at = type === "missing" ? start : start + Number(size) + 1;
      if (start === 0 || !(at <= output.length)) break;
      if (type === "blob") blobs.set(id, new Uint8Array(output.subarray(start, at - 1)));
    }
  }
  return blobs;
}
