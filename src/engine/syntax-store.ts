// Gives the syntax of any version of a file: from memory, else from the cache, else by parsing.

import type { OnProgress } from "../base/progress.ts";
import type { Syntax } from "../code/unit.ts";
import type { Language, Parser } from "../languages/language.ts";
import { extensionOf, LANGUAGES, languageOf, languagesAmong } from "../languages/list.ts";
import type { Cache } from "../store/cache.ts";
import { decodeSyntax, encodeSyntax } from "../store/syntax-codec.ts";
import { parse, type Unparsed } from "./parse.ts";
import type { ParseThreads } from "./parse-threads.ts";
import { helpersFor } from "./threads.ts";

/** One version of a source file. */
export type Version = [path: string, id: string];

/** Gives contents by id. */
export type Fetch = (versions: Version[]) => Promise<Map<string, Uint8Array>>;

/** A watcher that parses for seconds must still hear its socket, or it would be taken for stuck. */
const PAUSE_EVERY_MS = 100;
/** Other threads get their next files only when this one pauses. */
const FEED_EVERY_MS = 3;

export const MEMO_KEYS: string[] = LANGUAGES.map(memoKey);

/** The extension stands for the language and its grammar: the same bytes mean something else in another. */
export function syntaxKey([path, id]: Version): string {
  return id + extensionOf(path);
}

export class SyntaxStore {
  private readonly loaded = new Map<string, Syntax>();
  /** With its encoding, where a thread has sent that. */
  private readonly unsaved = new Map<string, Uint8Array | undefined>();
  private readonly parsers = new Map<Language, { parser: Parser; savedMemoSize: number }>();

  constructor(private readonly cache: Cache) {}

  /** In the order of `versions`. `fetch` is asked for those that must be parsed. */
  async load(versions: Version[], fetch: Fetch, onProgress?: OnProgress): Promise<Syntax[]> {
    const keys = versions.map(syntaxKey);
    const absent = new Map<string, Version>();
    for (let at = 0; at < keys.length; at++) if (!this.loaded.has(keys[at])) absent.set(keys[at], versions[at]);
    for (const key of this.readCached([...absent.keys()])) absent.delete(key);
    if (absent.size > 0) {
      const contents = await fetch([...absent.values()]);
      const files = Array.from(absent, ([key, [path, id]]) => ({ key, path, bytes: contents.get(id) as Uint8Array }));
      await this.parseAll(files, onProgress);
    }
    return keys.map((key) => this.loaded.get(key) as Syntax);
  }

  /** Parses what the cache is unlikely to have. `earlier` is another version of that file. */
  async add(version: Version, bytes: Uint8Array, earlier: Syntax | undefined): Promise<void> {
    if (this.has(version)) return;
    const key = syntaxKey(version);
    this.loaded.set(key, await parse({ key, path: version[0], bytes }, (language) => this.parserOf(language), earlier));
    this.unsaved.set(key, undefined);
  }

  /** Without parsing. */
  ifParsed(version: Version): Syntax | undefined {
    if (!this.has(version)) this.readCached([syntaxKey(version)]);
    return this.loaded.get(syntaxKey(version));
  }

  /** Of one that is loaded. What is still to be saved is encoded only once. */
  encodingOf(version: Version): Uint8Array {
    const key = syntaxKey(version);
    const encoded = this.unsaved.get(key) ?? encodeSyntax(this.loaded.get(key) as Syntax);
    if (this.unsaved.has(key)) this.unsaved.set(key, encoded);
    return encoded;
  }

  has(version: Version): boolean {
    return this.loaded.has(syntaxKey(version));
  }

  async parserOf(language: Language): Promise<Parser> {
    const known = this.parsers.get(language);
    if (known) return known.parser;
    const parser = await language.loadParser();
    const { memo } = parser;
    if (memo) for (const entry of this.cache.readJson<[string, unknown][]>(memoKey(language)) ?? []) memo.set(...entry);
    this.parsers.set(language, { parser, savedMemoSize: memo?.size ?? 0 });
    return parser;
  }

  /** The cache entries for what was parsed since the last call. */
  *takeUnsaved(): Generator<[string, Uint8Array]> {
    for (const [key, encoded] of this.unsaved) yield [key, encoded ?? encodeSyntax(this.loaded.get(key) as Syntax)];
    this.unsaved.clear();
    for (const [language, { parser, savedMemoSize }] of this.parsers) {
      if (!parser.memo || parser.memo.size === savedMemoSize) continue;
      this.parsers.set(language, { parser, savedMemoSize: parser.memo.size });
      yield [memoKey(language), Buffer.from(JSON.stringify([...parser.memo]))];
    }
  }

  get hasUnsaved(): boolean {
    return this.unsaved.size > 0;
  }

  keepOnly(keys: Set<string>): void {
    for (const key of this.loaded.keys()) {
      if (keys.has(key)) continue;
      this.loaded.delete(key);
      this.unsaved.delete(key);
    }
  }

  /** Gives the keys that the cache has. */
  private readCached(keys: string[]): string[] {
    const found = this.cache.read(keys);
    for (const [key, bytes] of found) this.loaded.set(key, decodeSyntax(bytes));
    return [...found.keys()];
  }

  /** This thread works through the queue, and others help if it is long. */
  private async parseAll(files: Unparsed[], onProgress?: OnProgress): Promise<void> {
    let done = 0;
    const add = (key: string, syntax: Syntax, encoded?: Uint8Array): void => {
      this.loaded.set(key, syntax);
      this.unsaved.set(key, encoded);
      onProgress?.(++done, files.length);
    };
    const parseHere = async (file: Unparsed): Promise<void> =>
      add(file.key, await parse(file, (language) => this.parserOf(language)));
    const queue = files.toReversed();
    using threads = await this.threadsFor(queue, add);
    for (let pausedAt = performance.now(); queue.length > 0 || threads?.isBusy; ) {
      const file = queue.pop();
      await (file ? parseHere(file) : threads?.progress());
      if (performance.now() - pausedAt < (threads ? FEED_EVERY_MS : PAUSE_EVERY_MS)) continue;
      await new Promise(setImmediate);
      pausedAt = performance.now();
    }
  }

  private async threadsFor(
    queue: Unparsed[],
    add: (key: string, syntax: Syntax, encoded: Uint8Array) => void,
  ): Promise<ParseThreads | undefined> {
    const ms = queue.reduce(
      (sum, { path, bytes }) => sum + bytes.length / (languageOf(path) as Language).bytesPerMs,
      0,
    );
    const count = helpersFor(ms, queue.length);
    if (count === 0) return undefined;
    const memos = new Map<string, Map<string, unknown>>();
    const threads = new (await import("./parse-threads.ts")).ParseThreads(count, {
      queue,
      memos: () => Array.from(memos, ([name, memo]) => [name, [...memo]]),
      onParsed(files, parsed) {
        for (const [at, bytes] of parsed.syntaxes.entries()) add(files[at].key, decodeSyntax(bytes), bytes);
        for (const [name, entries] of parsed.memos) for (const entry of entries) memos.get(name)?.set(...entry);
      },
    });
    for (const language of languagesAmong(queue.map(({ path }) => path))) {
      const { memo } = await this.parserOf(language);
      if (memo) memos.set(language.name, memo);
    }
    return threads;
  }
}

function memoKey({ name }: Language): string {
  return `memo ${name}`;
}
