// Lists a project's source files and manifests, and the folders where more could appear.

import { type Dirent, readdirSync } from "node:fs";
import { LIMITS } from "../../config/limits.ts";
import { UserError } from "../base/errors.ts";
import { isListed, isSource, LANGUAGES } from "../languages/list.ts";
import { ATTRIBUTES_FILE, markedGenerated, mayMarkGenerated } from "./attributes.ts";
import { FOREIGN_FOLDERS, FOREIGN_MARKERS, markersAmong, nameOf, sortOutForeign, withoutForeign } from "./foreign.ts";
import { git, split, tryGit } from "./git.ts";
import type { Project } from "./project.ts";
import { folderExcluder, inScope, type Scope } from "./scope.ts";
import { statsOf } from "./stamp.ts";

export interface Listing {
  /** Sorted. */
  paths: string[];
  /** Those of them that .gitattributes marks as generated. */
  generated: Set<string>;
  /** Files that git tracks and a sparse checkout keeps off the disk. They are not among `paths`. */
  outside: Set<string>;
  /** In git, the files that mark a folder as someone else's. */
  markers: string[];
  /** In git, the sources whose path says that they are vendored or built. They are not among `paths`. */
  foreignByName: string[];
}

const PATHSPECS = [
  ...LANGUAGES.flatMap(({ extensions, manifests }) => [...extensions, ...manifests]),
  ...FOREIGN_MARKERS,
  ATTRIBUTES_FILE,
].map((end) => `*${end}`);
/** These outrank the project's own rules: git does not enter a foreign folder, and lists a marker even if it is ignored. */
const IGNORE_RULES = [
  ...Array.from(FOREIGN_FOLDERS, (name) => `--exclude=${name}/`),
  ...Array.from(FOREIGN_MARKERS, (name) => `--exclude=!${name}`),
];

/** Git decides, where there is git. */
export async function listFiles(project: Project, scope: Scope): Promise<Listing> {
  if (project.kind === "git") return listWithGit(project.root, scope);
  const found: string[] = [];
  await walkFolders(project, scope.exclude, (folder) => {
    const entries = entriesOf(project, folder);
    for (const entry of entries) if (!entry.isDirectory() && isListed(entry.name)) found.push(folder + entry.name);
    return entries;
  });
  return {
    paths: withoutForeign(found).filter(inScope(scope)).sort(),
    generated: new Set(),
    outside: new Set(),
    markers: [],
    foreignByName: [],
  };
}

async function listWithGit(root: string, scope: Scope): Promise<Listing> {
  const args = ["ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard", ...IGNORE_RULES];
  const entries = split(await git(root, [...args, "--", ...PATHSPECS]), "\0");
  const all = [...new Set(entries.map((entry) => entry.slice(2)))];
  const { own: found, foreignByName } = sortOutForeign(all);
  const notCheckedOut = entries.filter((entry) => entry.startsWith("S ")).map((entry) => entry.slice(2));
  const outside = new Set(notCheckedOut.filter((path) => !statsOf(`${root}/${path}`)));
  const counts = inScope(scope);
  const paths = found.filter((path) => counts(path) && !outside.has(path)).sort();
  const attributes = found.filter((path) => nameOf(path) === ATTRIBUTES_FILE);
  const generated = mayMarkGenerated(root, attributes) ? await markedGenerated(root, paths.filter(isSource)) : [];
  return {
    paths,
    generated: new Set(generated),
    outside,
    markers: markersAmong(all),
    foreignByName: foreignByName.filter(counts),
  };
}

export function entriesOf({ root }: Project, folder: string): Dirent[] {
  try {
    return readdirSync(`${root}/${folder}`, { withFileTypes: true });
  } catch {
    return [];
  }
}

/**
 * Calls `read` for each folder that can hold project files: `""` for the root, else a path that ends in a slash.
 * Gives the folders that it met with a `.git` in them, each with whether git takes it for another checkout.
 */
export async function walkFolders(
  project: Project,
  exclude: string[],
  read: (folder: string) => Dirent[],
): Promise<Map<string, boolean>> {
  const { root, kind } = project;
  const isExcluded = folderExcluder(exclude);
  const checkouts = new Map<string, boolean>();
  let count = 0;
  for (let level = [""]; level.length > 0; ) {
    count += level.length;
    if (kind !== "git" && count > LIMITS.foldersWithoutGit) {
      throw new UserError(
        `${root} holds over ${LIMITS.foldersWithoutGit} folders; run this inside one project, or use git there`,
      );
    }
    const contents = level.map((folder) => ({ folder, entries: read(folder) }));
    const withGit = contents.filter(({ folder, entries }) => folder && entries.some(({ name }) => name === ".git"));
    for (const entry of await checkoutsAmong(
      root,
      withGit.map(({ folder }) => folder),
    ))
      checkouts.set(...entry);
    const children = contents
      .flatMap(({ folder, entries }) => (checkouts.get(folder) ? [] : foldersIn(project, folder, entries)))
      .filter((folder) => !isExcluded(folder));
    level = kind === "git" ? await withoutIgnored(root, children) : children;
  }
  return checkouts;
}

function foldersIn(project: Project, folder: string, entries: Dirent[]): string[] {
  const names = entries.map(({ name }) => name);
  if (folder !== "" && names.some((name) => FOREIGN_MARKERS.has(name))) return [];
  const isLeftOut = (name: string): boolean =>
    LANGUAGES.some((language) => language.isOutputFolder(name, names, folder === "")) ||
    entriesOf(project, folder + name).some(marksFolder);
  return entries
    .filter((entry) => entry.isDirectory() && entry.name !== ".git" && !FOREIGN_FOLDERS.has(entry.name))
    .filter(({ name }) => project.kind === "git" || !isLeftOut(name))
    .map(({ name }) => `${folder + name}/`);
}

/** Without git: another checkout, someone else's package, or build output that its tool marks as a cache. */
function marksFolder({ name }: Dirent): boolean {
  return name === ".git" || name === "CACHEDIR.TAG" || FOREIGN_MARKERS.has(name);
}

/** A `.git` makes no checkout of a folder in which git tracks files. Git lists a checkout itself, and not its files. */
export async function checkoutsAmong(root: string, folders: string[]): Promise<Map<string, boolean>> {
  if (folders.length === 0) return new Map();
  const args = ["--literal-pathspecs", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--"];
  const listed = new Set(split(await git(root, [...args, ...folders.map((folder) => folder.slice(0, -1))]), "\0"));
  return new Map(folders.map((folder) => [folder, listed.has(folder) || listed.has(folder.slice(0, -1))]));
}

async function withoutIgnored(root: string, folders: string[]): Promise<string[]> {
  if (folders.length === 0) return folders;
  // The leading `./` keeps a name that starts with a colon from being read as a pathspec.
  const asked = (folder: string): string => `./${folder.slice(0, -1)}`;
  const input = folders.map((folder) => `${asked(folder)}\0`).join("");
  const { output } = await tryGit(root, ["check-ignore", "-z", "--stdin", "--no-index"], { input });
  const ignored = new Set(split(output, "\0"));
  return folders.filter((folder) => !ignored.has(asked(folder)));
}
