// Finds the files outside a work tree's folders that decide what git lists: its settings, ignore rules and attributes.

import { dirname, resolve } from "node:path";
import { tryGit } from "./git.ts";
import { gitFoldersOf } from "./project.ts";

const NAMES_A_FILE = /^(include\.path|includeif\..*\.path|core\.excludesfile|core\.attributesfile)$/;

/** With those that do not exist yet, and would count if they did. */
export async function ruleFilesOf(root: string): Promise<string[]> {
  const { own, common } = gitFoldersOf(root);
  const { HOME = "", XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL, GIT_CONFIG_SYSTEM = "/etc/gitconfig" } = process.env;
  const userFolder = `${XDG_CONFIG_HOME || `${HOME}/.config`}/git`;
  const files = new Set([
    ...["info/exclude", "info/attributes", "config"].map((name) => `${common}/${name}`),
    ...["ignore", "attributes", "config"].map((name) => `${userFolder}/${name}`),
    ...[GIT_CONFIG_GLOBAL || `${HOME}/.gitconfig`, GIT_CONFIG_SYSTEM].map((path) => resolve(root, path)),
    `${own}/config.worktree`,
  ]);
  const fields = (await tryGit(root, ["config", "--list", "--show-origin", "-z"])).output.toString().split("\0");
  for (let at = 0; at + 1 < fields.length; at += 2) {
    const origin = fields[at].startsWith("file:") ? resolve(root, fields[at].slice("file:".length)) : undefined;
    const [key, value = ""] = fields[at + 1].split("\n");
    if (origin) files.add(origin);
    if (key.startsWith("includeif.onbranch:")) files.add(`${own}/HEAD`).add(`${own}/reftable/tables.list`);
    if (!NAMES_A_FILE.test(key) || value === "") continue;
    const from = origin && key.startsWith("include") ? dirname(origin) : root;
    files.add(
      resolve(
        from,
        value.replace(/^~(?=\/)/, () => HOME),
      ),
    );
  }
  return [...files];
}
