// Reads commits: their source files, and the contents of those.

import { UserError } from "../base/errors.ts";
import { isSource } from "../languages/list.ts";
import type { FileIds } from "./contents.ts";
import { withoutForeign } from "./foreign.ts";
import { git, split, tryGit } from "./git.ts";
import type { Project } from "./project.ts";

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

export async function fileIdsAt(root: string, commit: string): Promise<FileIds> {
  const fileIds: FileIds = new Map();
  for (const entry of split(await git(root, ["ls-tree", "-r", "-z", commit]), "\0")) {
    // Regular files have the modes 100644 and 100755; links and submodules do not count.
    if (!entry.startsWith("100")) continue;
    const tab = entry.indexOf("\t");
    fileIds.set(entry.slice(tab + 1), entry.slice(entry.lastIndexOf(" ", tab) + 1, tab));
  }
  const sources = withoutForeign([...fileIds.keys()]).filter(isSource);
  return new Map(sources.map((path) => [path, fileIds.get(path) as string]));
}

/** Leaves out the ids that git does not have. */
export async function blobsOf(root: string, ids: string[]): Promise<Map<string, Uint8Array>> {
  const output = await git(root, ["cat-file", "--batch"], { input: `${ids.join("\n")}\n` });
  const blobs = new Map<string, Uint8Array>();
  for (let at = 0; at < output.length; ) {
    const start = output.indexOf("\n", at) + 1;
    const [id, type, size] = output.toString("latin1", at, start - 1).split(" ");
    at = type === "missing" ? start : start + Number(size) + 1;
    if (type === "blob") blobs.set(id, new Uint8Array(output.subarray(start, at - 1)));
  }
  return blobs;
}
