// Gives the detector's input for a case or a commit straight from a clone: no work tree, and each file parsed only once.

import { Database } from "bun:sqlite";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../config/limits.ts";
import { UserError } from "../../src/base/errors.ts";
import { type SourceFile, type Syntax, skippedSyntax } from "../../src/code/unit.ts";
import { type Codebase, noveltyOf, withPastesAsNew } from "../../src/detector/detect.ts";
import type { Language } from "../../src/languages/language.ts";
import { extensionOf, isManifestOf, LANGUAGES, languageOf } from "../../src/languages/list.ts";
import type { FileIds } from "../../src/project/contents.ts";
import { decodeSyntax, encodeSyntax } from "../../src/store/syntax-codec.ts";
import type { Case } from "./cases.ts";
import { changeOf } from "./changes.ts";
import { Clone } from "./clone.ts";
import type { LanguageName } from "./languages.ts";

export const DEFAULT_CACHE = join(import.meta.dir, "../.cache");

/** Taken at the start, so that an edit during a run cannot pass the loaded code's results off as its own. */
const PARSER_VERSIONS = new Map(LANGUAGES.map(({ name }) => [name, parserVersion(name)]));

export interface Folders {
  clones: string;
  cache: string;
}

/** Each case with the project after its change, and what is new in it. Quickest in the order of `loadCases`. */
export async function* codebasesOf<T extends Case>(cases: T[], folders: Folders): AsyncGenerator<[T, Codebase]> {
  for (const own of Map.groupBy(cases, ({ repo, language }) => `${language} ${repo}`).values()) {
    using reader = new CodebaseReader(own[0].repo, own[0].language, folders);
    for (const one of own) yield [one, await reader.ofCase(one)];
  }
}

/** For one project in one language. */
export class CodebaseReader {
  private readonly clone: Clone;
  private readonly language: Language;
  private readonly database: Database;
  private readonly syntaxes = new Map<string, Syntax>();
  private readonly manifests = new Map<string, string>();

  constructor(
    repo: string,
    private readonly name: LanguageName,
    { clones, cache }: Folders,
  ) {
    const language = LANGUAGES.find((each) => each.name === name);
    if (!language) throw new UserError(`Precedent does not read ${name}`);
    this.language = language;
    this.clone = new Clone(clones, repo);
    const folder = join(cache, `syntax-${name}-${PARSER_VERSIONS.get(name)}`);
    mkdirSync(folder, { recursive: true });
    this.database = new Database(join(folder, `${repo.replace("/", "+")}.sqlite`));
    this.database.run(`PRAGMA busy_timeout = 60000; PRAGMA page_size = 16384; PRAGMA synchronous = OFF;
      CREATE TABLE IF NOT EXISTS syntax (key TEXT PRIMARY KEY, bytes BLOB)`);
  }

  [Symbol.dispose](): void {
    this.database.close();
  }

  /** All of the commit's code, as a scan sees it. */
  at(commit: string): Promise<Codebase> {
    return this.codebaseOf(this.clone.idsAt(commit, this.name));
  }

  async ofCase(one: Case): Promise<Codebase> {
    const ids = changeOf(this.clone, one);
    const codebase = await this.codebaseOf(ids.after);
    const hasChanged = (path: string): boolean => ids.before.get(path) !== ids.after.get(path);
    const before = await this.filesOf(new Map([...ids.before].filter(([path]) => hasChanged(path))));
    const after = codebase.files.filter(({ path }) => hasChanged(path));
    const skipped = new Set([...before, ...after].filter(({ syntax }) => syntax.skipped).map(({ path }) => path));
    const isKnown = ({ path }: SourceFile): boolean => !skipped.has(path);
    const differences = [{ before: before.filter(isKnown), after: after.filter(isKnown) }];
    return { ...codebase, novelty: withPastesAsNew(noveltyOf(differences), differences, codebase.files) };
  }

  private async codebaseOf(fileIds: FileIds): Promise<Codebase> {
    const files = await this.filesOf(fileIds);
    const own = [...fileIds].filter(
      ([path]) => languageOf(path) !== this.language && isManifestOf(this.language, path),
    );
    const unread = own.map(([, id]) => id).filter((id) => !this.manifests.has(id));
    for (const [id, bytes] of this.clone.contentsOf(unread)) this.manifests.set(id, String(bytes));
    const manifests = new Map(own.map(([path, id]) => [path, this.manifests.get(id) as string]));
    return { files, layout: (await this.language.loadLayout())(files, manifests) };
  }

  private async filesOf(fileIds: FileIds): Promise<SourceFile[]> {
    const { database, syntaxes } = this;
    const sources = [...fileIds]
      .filter(([path]) => languageOf(path) === this.language)
      .map(([path, id]) => ({ path, id, key: id + extensionOf(path) }));
    const select = database.query<{ bytes: Uint8Array }, [string]>("SELECT bytes FROM syntax WHERE key = ?");
    for (const { key } of sources) {
      const row = syntaxes.has(key) ? null : select.get(key);
      if (row) syntaxes.set(key, decodeSyntax(row.bytes));
    }
    const unparsed = sources.filter(({ key }) => !syntaxes.has(key));
    const contents = this.clone.contentsOf(unparsed.map(({ id }) => id));
    const parser = unparsed.length > 0 ? await this.language.loadParser() : undefined;
    const rows: [string, Uint8Array][] = [];
    for (const { path, id, key } of unparsed) {
      const bytes = contents.get(id) as Buffer;
      const parsed = bytes.length > LIMITS.fileBytes ? undefined : await parser?.parse(bytes, extensionOf(path));
      const syntax = parsed ?? skippedSyntax("too large");
      syntaxes.set(key, syntax);
      rows.push([key, encodeSyntax(syntax)]);
    }
    const insert = database.query("INSERT OR REPLACE INTO syntax VALUES (?, ?)");
    if (rows.length > 0) database.transaction(() => rows.map((row) => insert.run(...row))).immediate();
    return sources.map(({ path, key }) => ({ path, syntax: syntaxes.get(key) as Syntax }));
  }
}

/** A hash of the code that could change what a file of the language is parsed into. */
function parserVersion(name: string): string {
  const root = join(import.meta.dir, "../../src");
  const others = LANGUAGES.filter((language) => language.name !== name).map((other) => `languages/${other.name}/`);
  const paths = ["code/**", "languages/**", "base/hash.ts", "store/syntax-codec.ts"]
    .flatMap((pattern) => [...new Bun.Glob(pattern).scanSync(root)])
    .filter((path) => !others.some((folder) => path.startsWith(folder)));
  return Bun.hash(Buffer.concat(paths.sort().map((path) => readFileSync(join(root, path))))).toString(16);
}
