// What Precedent needs to know of a language. Each folder beside this file implements it, and list.ts names them.

import type { Allow } from "../code/allows.ts";
import type { Site, SourceFile, Span, Syntax, Unit } from "../code/unit.ts";

/** Every command loads this part, so it is only a description; the work is behind `load…`. */
export interface Language {
  /** As the settings and the JSON write it. */
  name: string;
  /** Of its source files, with the dot. */
  extensions: string[];
  /** The names of the files that say how its sources fit together. One `*` stands for any text. */
  manifests: string[];
  /** Matches its comments, with the `g` flag. */
  comments: RegExp;
  /** Without git: the project's root among a folder and its ancestors, nearest first. `read` gives a file's text. */
  rootAmong(folders: string[], read: (path: string) => string | undefined): string | undefined;
  foreign: Foreign;
  /** Without git: whether a folder holds build output, by its name and the names beside it. */
  isOutputFolder(name: string, siblings: string[], isAtRoot: boolean): boolean;
  /** The words of a doc comment, line by line, from the text between a unit's `docStartByte` and `docEndByte`. */
  docIn(text: string): string;
  /** Roughly how fast it is parsed, which decides how many threads are worth starting. */
  bytesPerMs: number;
  loadParser(): Promise<Parser>;
  /** `files` are all of its sources, sorted by path; `manifests` maps paths to text. */
  loadLayout(): Promise<(files: SourceFile[], manifests: Map<string, string>) => Layout>;
}

/** What marks code as someone else's, with and without git, in any language's files. It is neither read nor watched. */
export interface Foreign {
  /** Names of folders that never hold a project's own code. These are not even entered, so they cost nothing. */
  folders: string[];
  /** Names of files that a tool puts at the top of a folder that it has filled. */
  markers: string[];
  /** For one of the language's sources. `isListed` says whether the project has a source or manifest at some path. */
  isFile?(path: string, isListed: (path: string) => boolean): boolean;
}

export interface Parser {
  /**
   * Depends on the bytes and the extension alone. No text makes it fail: at worst the file is skipped.
   * `earlier` is another version of the file, and only saves time.
   */
  parse(source: Uint8Array, extension: string, earlier?: Syntax): Promise<Syntax>;
  /** Loads now what the first `parse` may have to wait for. */
  warmUp(): Promise<void>;
  /** What it has learned that would speed up another process. The values are JSON. */
  memo?: Map<string, unknown>;
}

/** How one language's files fit together in a project. */
export interface Layout {
  /** The language's name. */
  language: string;
  /** Ends in the unit's own name. */
  nameOf(site: Site): string;
  /** For the note, with the language's word for a package. */
  packageOf(site: Site): string | undefined;
  /** For the note. */
  visibilityOf(site: Site): string;
  /** Part of an interface that other packages may rely on. */
  isPublic(site: Site): boolean;
  isTest(site: Site): boolean;
  /** In an example, a benchmark or a script, which is meant to stand by itself. */
  standsAlone(site: Site): boolean;
  /** By path: the files that a `precedent: allow` comment in another file keeps whole. */
  inheritedAllows?(): Map<string, InheritedAllow>;
  /** Both have one name because an interface or a custom dictates it. */
  haveDictatedName(a: Unit, b: Unit): boolean;
  /** One item, written once for each of two configurations. */
  areAlternatives(a: Site, b: Site): boolean;
  /** Of the unit itself or a block in it. */
  tokensOf(site: Site, span: Span): TokenList;
  /** `name` is the key of a free token of the unit, or of a name in an annotation. */
  meaningOf(site: Site, name: string): Meaning;
  /** What, outside their tokens, keeps one from standing in for an equal other. A phrase for the note's `differs`. */
  contrast?(copy: Site, original: Site): string | undefined;
  /** Whether a call would fit where the block stands, given that its tokens are those of the helper's body. */
  fitsAsCall?(user: Site, block: Span, helper: Site): boolean;
  /** How the code at `user` would name `item`. */
  route(user: Site, item: Site): Route | DeadEnd;
  /** What rules out a call although there is a route. Completes "`name` …". */
  whyNotCallable(user: Site, item: Site, isBlock: boolean): string | undefined;
  /** "a shared helper", and where it can live when that is not plain. */
  sharedHelper(copy: Site, original: Site): string;
  /** For a project that had the `earlier` files, and the same manifests. Undefined if any answer may have changed. */
  reachSince(earlier: SourceFile[]): Reach | undefined;
}

/** How far some edits reach. An answer about sites in other files is as it was, unless this has one of them or its name. */
export interface Reach {
  hasSite(site: Site): boolean;
  /** One that `meaningOf` is asked about. */
  hasName(name: string): boolean;
}

export interface InheritedAllow {
  /** Of the file that holds the comment. */
  path: string;
  allow: Allow;
}

export interface Route {
  /** As it is written where it is used. */
  path: string;
  /** The statement that brings `path` into the user's file, where one is needed. */
  import?: string;
  /** What must be done first, each as a command. */
  steps: string[];
  /** How much work those are. */
  stepCount: number;
  /** The item is not built wherever the user is, and only a reader can tell whether that may change. */
  isConditional?: boolean;
  /** The user has no value at hand to call the method on. */
  needsValue: boolean;
  isOtherPackage: boolean;
}

/** No route leads there: the code has to move. */
export interface DeadEnd {
  /** Completes "`name` …". */
  why: string;
  /** Where both could use it. */
  home: string;
  /** The item is no part of what the project builds, so any other place is better to keep. */
  isLastResort?: boolean;
}

/**
 * - `variable`: bound in the unit (for a block: anywhere in its function), so that it could have any other name.
 *   A use that stands outside the binding's scope is `free`.
 * - `own`: the unit's own name, where it is declared and where it calls itself.
 * - `free`: any other name that is looked up in a scope. `Layout.meaningOf` is asked about it.
 * - `member`: a field, method, key or named argument, which only its spelling identifies.
 * - `annotation`: any token of a type annotation that does nothing at run time. Adding one leaves an exact copy.
 * - `mark`: a bracket or separator, with the key `(`, `[`, `{`, `)`, `]`, `}`, `,` or `;`. Indentation that has meaning
 *   is a pair of braces without width, and the end of a statement a `;`, whether or not they are written.
 * - `other`: a keyword or operator.
 */
export type Role = "variable" | "own" | "free" | "member" | "literal" | "annotation" | "mark" | "other";

/**
 * The tokens of a place, as parallel arrays, without comments, visibility and what a formatter may add or drop.
 * Advice to replace one place with another rests on this: equal keys and roles must mean equal code. So a literal's key
 * keeps every character of its value, a variable inside a string is a token between two literals, and a shorthand
 * such as `{ name }` is spelled out as a member and a variable.
 */
export interface TokenList {
  keys: string[];
  roles: Role[];
  /** Where each token stands in the file's bytes. Ends are exclusive. */
  starts: number[];
  ends: number[];
}

/**
 * What a free name refers to.
 * - A site: one of the project's functions, constants or macros that has no state or identity, so that an equal copy
 *   of it would do as well.
 * - A string: anything else, in words that are the same wherever the same thing is meant, and else never:
 *   `std::fs::read`, `node:fs#readFile`, `src/cache.ts#entries`.
 * - Undefined: it cannot be told, and so nothing is proved.
 */
export type Meaning = Site | string | undefined;
