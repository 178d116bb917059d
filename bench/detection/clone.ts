// Reads one language's files of any commit from a clone, which it never changes.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { byText } from "../../src/base/arrays.ts";
import { UserError } from "../../src/base/errors.ts";
import { contentId, type FileIds } from "../../src/project/contents.ts";
import type { Files } from "../tree.ts";
import { BENCH_LANGUAGES, type LanguageName } from "./languages.ts";

/** Regular files only: links and submodules have other modes. */
const FILE_ENTRY = /^100\d+ blob (\w+)\t(.*)$/s;

export class Clone {
  private readonly gitFolder: string;
  private readonly listings = new Map<string, FileIds>();
  private readonly added = new Map<string, Buffer>();
  /** The files that were read last. Neighbouring cases share most of theirs. */
  private texts = new Map<string, string>();

  /** `repo` is OWNER/NAME, and `clones` the folder that holds all the clones. */
  constructor(
    clones: string,
    readonly repo: string,
  ) {
    const flat = repo.replace("/", "+");
    const found = [flat, repo, join(flat, "repo")]
      .flatMap((name) => [join(clones, name, ".git"), join(clones, name)])
      .find((folder) => existsSync(join(folder, "HEAD")));
    if (!found) throw new UserError(`no clone of ${repo}: clone it to ${join(clones, flat)}, or leave it out`);
    this.gitFolder = found;
  }

  /** Sorted by path. */
  idsAt(revision: string, language: LanguageName): FileIds {
    return this.listings.getOrInsertComputed(`${language} ${revision}`, () => {
      const entries = String(this.git(["ls-tree", "-r", "-z", revision]))
        .split("\0")
        .filter((entry) => BENCH_LANGUAGES[language].files.test(entry.slice(entry.indexOf("\t") + 1)))
        .map((entry) => FILE_ENTRY.exec(entry))
        .filter((match) => match !== null);
      return new Map(entries.sort((a, b) => byText(a[2], b[2])).map(([, id, path]) => [path, id]));
    });
  }

  filesOf(fileIds: FileIds): Files {
    const ids = new Set(fileIds.values());
    this.texts = new Map([...this.texts].filter(([id]) => ids.has(id)));
    for (const [id, bytes] of this.contentsOf([...ids.difference(this.texts)])) this.texts.set(id, String(bytes));
    return new Map([...fileIds].map(([path, id]) => [path, this.texts.get(id) as string]));
  }

  /** Gives the id under which this object, but not the clone on the disk, knows the text from now on. */
  add(text: string): string {
    const bytes = Buffer.from(text);
    const id = contentId(bytes);
    this.added.set(id, bytes);
    return id;
  }

  contentsOf(ids: string[]): Map<string, Buffer> {
    const contents = new Map([...this.added].filter(([id]) => ids.includes(id)));
    const stored = ids.filter((id) => !contents.has(id));
    if (stored.length === 0) return contents;
    const output = this.git(["cat-file", "--batch"], stored.map((id) => `${id}\n`).join(""));
    let at = 0;
    for (const id of stored) {
      const start = output.indexOf("\n", at) + 1;
      const [, type, size] = output.toString("utf8", at, start - 1).split(" ");
      if (type !== "blob") throw new UserError(`${this.gitFolder} lacks the file ${id}: make a full clone`);
      contents.set(id, output.subarray(start, start + Number(size)));
      at = start + Number(size) + 1;
    }
    return contents;
  }

  private git(args: string[], input: string = ""): Buffer {
    const done = Bun.spawnSync(["git", "--git-dir", this.gitFolder, ...args], {
      stdin: Buffer.from(input),
      // A partial clone would otherwise fetch what it lacks, and so be written to.
      env: { ...process.env, GIT_NO_LAZY_FETCH: "1" },
    });
    if (!done.success) throw new UserError(`git ${args.join(" ")} in ${this.gitFolder}: ${done.stderr}`.trim());
    return done.stdout;
  }
}
