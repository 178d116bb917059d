// What Precedent needs to know of a language. Each folder beside this file implements it, and list.ts names them.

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
  /** Without git: whether a folder holds build output, by its name and the names beside it. */
  isOutputFolder(name: string, siblings: string[], isAtRoot: boolean): boolean;
  /** The words of a doc comment, line by line, from the text between a unit's `docStartByte` and `docEndByte`. */
  docIn(text: string): string;
  loadParser(): Promise<Parser>;
  /** `files` are all of its sources, sorted by path; `manifests` maps paths to text. */
  loadLayout(): Promise<(files: SourceFile[], manifests: Map<string, string>) => Layout>;
}

export interface Parser {
  /** Depends on the bytes and the extension alone. No text makes it fail: at worst the file is skipped. */
  parse(source: Uint8Array, extension: string): Promise<Syntax>;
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
  /** Both have one name because an interface or a custom dictates it. */
  haveDictatedName(a: Unit, b: Unit): boolean;
  /** One item, written once for each of two configurations. */
  areAlternatives(a: Site, b: Site): boolean;
  /** Of the unit itself or a block in it. */
  tokensOf(site: Site, span: Span): TokenList;
  /** How the code at `user` would name `item`. */
  route(user: Site, item: Site): Route | DeadEnd;
  /** What rules out a call although there is a route. Completes "`name` …". */
  whyNotCallable(user: Site, item: Site, isBlock: boolean): string | undefined;
  /** "a shared helper", and where it can live when that is not plain. */
  sharedHelper(copy: Site, original: Site): string;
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
}

/** The tokens of a place, without what says nothing about being a copy: visibility, and what a formatter adds. */
export interface TokenList {
  /** A unit's own name has the same hash in every unit. */
  hashes: Int32Array;
  /** 1 for a name that is no keyword. */
  isName: Uint8Array;
  /** 1 for a closing bracket or a separator. */
  isMark: Uint8Array;
  /** The text from token `from` up to token `to`, on one line. */
  text(from: number, to: number): string;
}
