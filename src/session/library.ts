// Gives the syntax of any version of a file, by content id: from memory, else the cache, else by parsing.

import { LIMITS } from "../../config/limits.ts";
import type { Syntax } from "../code/unit.ts";
import { TOO_LARGE } from "../files/work-tree.ts";
import type { OnProgress } from "../filter/filter.ts";
import type { Header } from "../rust/parser.ts";
import type { Cache } from "../store/cache.ts";
import { decodeSyntax, encodeSyntax } from "../store/syntax-codec.ts";

export const HEADERS_KEY = "headers";

export class Library {
  private readonly loaded = new Map<string, Syntax>();
  private readonly unsaved = new Set<string>();
  private headers: { answers: Map<string, Header[]>; saved: number } | undefined;

  constructor(private readonly cache: Cache) {}

  /** Afterwards `get` answers for all of `ids`. `fetch` gives the contents of those that must be parsed. */
  async load(
    ids: Iterable<string>,
    fetch: (ids: string[]) => Promise<Map<string, Uint8Array>>,
    onProgress?: OnProgress,
  ): Promise<void> {
    const absent = [...new Set([...ids].filter((id) => !this.loaded.has(id)))];
    for (const [id, bytes] of this.cache.read(absent)) this.loaded.set(id, decodeSyntax(bytes));
    const missing = absent.filter((id) => !this.loaded.has(id));
    if (missing.length === 0) return;
    const [parser, { readSyntax, skippedSyntax }] = await Promise.all([
      import("../rust/parser.ts"),
      import("../rust/syntax.ts"),
    ]);
    if (!this.headers) {
      for (const [text, headers] of this.cache.readJson<[string, Header[]][]>(HEADERS_KEY) ?? [])
        parser.answers.set(text, headers);
      this.headers = { answers: parser.answers, saved: parser.answers.size };
    }
    const parse = async (bytes: Uint8Array): Promise<Syntax> => {
      try {
        return bytes.length > LIMITS.fileBytes ? skippedSyntax(TOO_LARGE) : readSyntax(bytes);
      } catch (error) {
        if (!(error instanceof parser.ParserNeeded)) throw error;
        await parser.loadParser();
        return readSyntax(bytes);
      }
    };
    const contents = await fetch(missing);
    let done = 0;
    for (const [id, bytes] of contents) {
      this.loaded.set(id, await parse(bytes));
      this.unsaved.add(id);
      onProgress?.(++done, contents.size);
    }
  }

  get(id: string): Syntax {
    return this.loaded.get(id) as Syntax;
  }

  /** The cache entries for what was parsed since the last call. */
  *takeUnsaved(): Generator<[string, Uint8Array]> {
    for (const id of this.unsaved) yield [id, Buffer.concat(encodeSyntax(this.get(id)))];
    this.unsaved.clear();
    if (!this.headers || this.headers.answers.size === this.headers.saved) return;
    this.headers.saved = this.headers.answers.size;
    yield [HEADERS_KEY, Buffer.from(JSON.stringify([...this.headers.answers]))];
  }

  get hasUnsaved(): boolean {
    return this.unsaved.size > 0;
  }

  keepOnly(ids: Set<string>): void {
    for (const id of this.loaded.keys()) {
      if (ids.has(id)) continue;
      this.loaded.delete(id);
      this.unsaved.delete(id);
    }
  }
}
