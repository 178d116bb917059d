// Gives the syntax of any version of a file: from memory, else from the cache, else by parsing.

import { LIMITS } from "../../config/limits.ts";
import type { OnProgress } from "../base/progress.ts";
import { type Syntax, skippedSyntax } from "../code/unit.ts";
import type { Language, Parser } from "../languages/language.ts";
import { extensionOf, LANGUAGES, languageOf } from "../languages/list.ts";
import { TOO_LARGE } from "../project/work-tree.ts";
import type { Cache } from "../store/cache.ts";
import { decodeSyntax, encodeSyntax } from "../store/syntax-codec.ts";

/** One version of a source file. */
export type Version = [path: string, id: string];

/** Gives contents by id. */
export type Fetch = (versions: Version[]) => Promise<Map<string, Uint8Array>>;

/** A watcher that parses for seconds must still hear its socket, or it would be taken for stuck. */
const PAUSE_EVERY_MS = 100;

export const MEMO_KEYS: string[] = LANGUAGES.map(memoKey);

/** The extension stands for the language and its grammar: the same bytes mean something else in another. */
export function syntaxKey([path, id]: Version): string {
  return id + extensionOf(path);
}

export class SyntaxStore {
  private readonly loaded = new Map<string, Syntax>();
  private readonly unsaved = new Set<string>();
  private readonly parsers = new Map<Language, { parser: Parser; savedMemoSize: number }>();

  constructor(private readonly cache: Cache) {}

  /** In the order of `versions`. `fetch` is asked for those that must be parsed. */
  async load(versions: Version[], fetch: Fetch, onProgress?: OnProgress): Promise<Syntax[]> {
    const keys = versions.map(syntaxKey);
    const absent = new Map(keys.flatMap((key, at) => (this.loaded.has(key) ? [] : [[key, versions[at]]])));
    for (const [key, bytes] of this.cache.read([...absent.keys()])) {
      this.loaded.set(key, decodeSyntax(bytes));
      absent.delete(key);
    }
    const contents = absent.size > 0 ? await fetch([...absent.values()]) : undefined;
    let done = 0;
    let pausedAt = performance.now();
    for (const [key, [path, id]] of absent) {
      this.loaded.set(key, await this.parse(path, contents?.get(id) as Uint8Array));
      this.unsaved.add(key);
      onProgress?.(++done, absent.size);
      if (performance.now() - pausedAt < PAUSE_EVERY_MS) continue;
      await new Promise(setImmediate);
      pausedAt = performance.now();
    }
    return keys.map((key) => this.loaded.get(key) as Syntax);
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
    for (const key of this.unsaved) yield [key, Buffer.concat(encodeSyntax(this.loaded.get(key) as Syntax))];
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

  private async parse(path: string, bytes: Uint8Array): Promise<Syntax> {
    if (bytes.length > LIMITS.fileBytes) return skippedSyntax(TOO_LARGE);
    return (await this.parserOf(languageOf(path) as Language)).parse(bytes, extensionOf(path));
  }
}

function memoKey({ name }: Language): string {
  return `memo ${name}`;
}
