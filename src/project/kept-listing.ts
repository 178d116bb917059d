// Keeps git's list of files for as long as nothing that it depends on has changed, so that a check runs no git.

import { type Dirent, existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { isListed, isSource } from "../languages/list.ts";
import { tryGit } from "./git.ts";
import { entriesOf, listFiles, walkFolders } from "./listing.ts";
import { gitFoldersOf, type Project } from "./project.ts";
import { matches, type Stamp, statsOf, trustedStampOf } from "./stamp.ts";

interface Folder {
  path: string;
  stamp: Stamp;
  /** The entries that decide which folders count, and those that are listed, each as one string. */
  structure: string;
  files: string;
}

const STRUCTURAL = new Set([".git", ".gitignore", "CACHEDIR.TAG"]);

/** A manifest can make a folder beside it build output. */
function isStructural(name: string): boolean {
  return STRUCTURAL.has(name) || (isListed(name) && !isSource(name));
}

export class KeptListing {
  folders: Map<string, Folder> = new Map();
  private paths: string[] | undefined;
  /** Files that hold or name ignore rules. */
  private rules = new Map<string, Stamp>();
  private index: { path: string; stamp: Stamp } | undefined;

  constructor(private readonly project: Project) {}

  /** The same array for as long as it is right. Stamps are taken before git is asked, so no change slips between. */
  async list(): Promise<string[]> {
    const now = Date.now();
    let paths = this.paths;
    this.paths = undefined;
    const change = paths ? this.changeSince(now) : "structure";
    if (change === "structure") await this.survey(now);
    if (change !== "none" || !paths) paths = await listFiles(this.project);
    this.paths = paths;
    return paths;
  }

  private changeSince(now: number): "none" | "files" | "structure" {
    for (const [path, stamp] of this.rules) if (!matches(stamp, statsOf(path))) return "structure";
    let change: "none" | "files" = "none";
    for (const [name, known] of this.folders) {
      if (matches(known.stamp, statsOf(known.path))) continue;
      // Editors save by renaming, which touches the folder and leaves its entries as they were.
      const { folder } = this.read(name, now);
      if (folder.structure !== known.structure) return "structure";
      if (folder.files !== known.files) change = "files";
      this.folders.set(name, folder);
    }
    const index = this.index && statsOf(this.index.path);
    if (!this.index || matches(this.index.stamp, index)) return change;
    this.index.stamp = trustedStampOf(index, now);
    return "files";
  }

  private async survey(now: number): Promise<void> {
    const { project } = this;
    const rules = new Map<string, Stamp>();
    const addRule = (path: string): void => {
      const stats = statsOf(path);
      rules.set(path, trustedStampOf(stats, now));
      if (stats?.isSymbolicLink() && existsSync(path)) addRule(realpathSync(path));
    };
    if (project.kind === "git") {
      const { own, common } = gitFoldersOf(project.root);
      this.index = { path: `${own}/index`, stamp: trustedStampOf(statsOf(`${own}/index`), now) };
      const { HOME = "", XDG_CONFIG_HOME = `${HOME}/.config` } = process.env;
      const named = await tryGit(project.root, ["config", "--path", "core.excludesFile"]);
      addRule(resolve(project.root, named.output.toString().trim() || `${XDG_CONFIG_HOME}/git/ignore`));
      [`${common}/info/exclude`, `${common}/config`, `${HOME}/.gitconfig`, `${XDG_CONFIG_HOME}/git/config`].forEach(
        addRule,
      );
    }
    const folders = new Map<string, Folder>();
    await walkFolders(project, (name) => {
      const { folder, entries } = this.read(name, now);
      folders.set(name, folder);
      if (entries.some((entry) => entry.name === ".gitignore")) addRule(`${folder.path}.gitignore`);
      return entries;
    });
    this.rules = rules;
    this.folders = folders;
  }

  private read(name: string, now: number): { folder: Folder; entries: Dirent[] } {
    const path = `${this.project.root}/${name}`;
    const stamp = trustedStampOf(statsOf(path), now);
    const entries = entriesOf(this.project, name);
    const names = (counts: (entry: Dirent) => boolean): string =>
      entries
        .filter(counts)
        .map((entry) => entry.name)
        .sort()
        .join("/");
    const structure = names((entry) => entry.isDirectory() || isStructural(entry.name));
    return {
      folder: { path, stamp, structure, files: names((entry) => isListed(entry.name)) },
      entries,
    };
  }
}
