// Keeps git's list of files for as long as nothing that it depends on has changed, so that a check runs no git.

import { type Dirent, existsSync, realpathSync } from "node:fs";
import { isListed, isSource } from "../languages/list.ts";
import { ATTRIBUTES_FILE } from "./attributes.ts";
import { FOREIGN_MARKERS } from "./foreign.ts";
import { checkoutsAmong, entriesOf, type Listing, listFiles, walkFolders } from "./listing.ts";
import { gitFoldersOf, type Project } from "./project.ts";
import { ruleFilesOf } from "./rule-files.ts";
import type { Scope } from "./scope.ts";
import { matches, type Stamp, statsOf, trustedStampOf } from "./stamp.ts";

interface Folder {
  path: string;
  stamp: Stamp;
  /** The entries that decide which folders count, and those that are listed, each as one string. */
  structure: string;
  files: string;
}

const RULE_FILES = [".gitignore", ATTRIBUTES_FILE];
const STRUCTURAL = new Set([".git", "CACHEDIR.TAG", ...RULE_FILES, ...FOREIGN_MARKERS]);

/** A manifest can make a folder beside it build output. */
function isStructural(name: string): boolean {
  return STRUCTURAL.has(name) || (isListed(name) && !isSource(name));
}

export class KeptListing {
  folders: Map<string, Folder> = new Map();
  private last: { key: string; listing: Listing } | undefined;
  /** The folders with a `.git` in them. The index decides which of them are other checkouts. */
  private checkouts = new Map<string, boolean>();
  /** Files that hold or name ignore rules and attributes. */
  private rules = new Map<string, Stamp>();
  private index: { path: string; stamp: Stamp } | undefined;

  constructor(private readonly project: Project) {}

  /** The same object for as long as it is right. Stamps are taken before git is asked, so no change slips between. */
  async list(scope: Scope): Promise<Listing> {
    const now = Date.now();
    const key = JSON.stringify([scope.exclude, scope.languages]);
    let listing = this.last?.key === key ? this.last.listing : undefined;
    this.last = undefined;
    const change = listing ? await this.changeSince(now) : "structure";
    if (change === "structure") await this.survey(scope, now);
    if (change !== "none" || !listing) listing = await listFiles(this.project, scope);
    this.last = { key, listing };
    return listing;
  }

  private async changeSince(now: number): Promise<"none" | "files" | "structure"> {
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
    const checkouts = await checkoutsAmong(this.project.root, [...this.checkouts.keys()]);
    return Bun.deepEquals(checkouts, this.checkouts) ? "files" : "structure";
  }

  private async survey(scope: Scope, now: number): Promise<void> {
    const { project } = this;
    const rules = new Map<string, Stamp>();
    const addRule = (path: string): void => {
      const stats = statsOf(path);
      rules.set(path, trustedStampOf(stats, now));
      if (stats?.isSymbolicLink() && existsSync(path)) addRule(realpathSync(path));
    };
    if (project.kind === "git") {
      const index = `${gitFoldersOf(project.root).own}/index`;
      this.index = { path: index, stamp: trustedStampOf(statsOf(index), now) };
      (await ruleFilesOf(project.root)).forEach(addRule);
    }
    const folders = new Map<string, Folder>();
    this.checkouts = await walkFolders(project, scope.exclude, (name) => {
      const { folder, entries } = this.read(name, now);
      folders.set(name, folder);
      for (const entry of entries) if (RULE_FILES.includes(entry.name)) addRule(folder.path + entry.name);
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
