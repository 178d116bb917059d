// Some files are stored in git in another form than they have on the disk: encrypted, say, or in another encoding.

import { HISTORY } from "../../config/history.ts";
import { attributeOf } from "./attributes.ts";
import { split, tryGit } from "./git.ts";
import { statsOf } from "./stamp.ts";

/** Those of the paths that git converts, each with the name of its filter or encoding. */
export async function convertedAmong(root: string, paths: string[]): Promise<Map<string, string>> {
  if (paths.length === 0) return new Map();
  const values = await Promise.all(["working-tree-encoding", "filter"].map((name) => attributeOf(root, name, paths)));
  return new Map(values.flatMap((each) => [...each].filter(([, value]) => value !== "unset")));
}

/** The id that git would give each file on the disk. It is left out where the conversion fails. */
export async function storedIdsOf(root: string, paths: string[]): Promise<Map<string, string>> {
  const plain = paths.filter((path) => !/^"|[\r\n]/.test(path) && statsOf(`${root}/${path}`)?.isFile());
  if (plain.length === 0) return new Map();
  const { output } = await tryGit(root, ["hash-object", "--stdin-paths"], { input: `${plain.join("\n")}\n` });
  return new Map(split(output, "\n").map((id, at) => [plain[at], id]));
}

/** Each version as git would check it out; undefined where that fails. The filters are those of the user's own config. */
export async function checkedOut(
  root: string,
  versions: [path: string, id: string][],
): Promise<(Uint8Array | undefined)[]> {
  const results: (Uint8Array | undefined)[] = [];
  // One process for each, since in a batch git gives the size from before the conversion.
  for (let at = 0; at < versions.length; at += HISTORY.filtersAtOnce) {
    const asked = versions.slice(at, at + HISTORY.filtersAtOnce);
    const answers = asked.map(([path, id]) => tryGit(root, ["cat-file", "--filters", `--path=${path}`, id]));
    for (const { code, output } of await Promise.all(answers)) results.push(code === 0 ? output : undefined);
  }
  return results;
}
