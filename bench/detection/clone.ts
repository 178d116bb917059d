// Reads the Rust files of any commit from a clone, which it never changes.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../src/base/errors.ts";
import type { Files } from "../tree.ts";

/** Regular files only: links and submodules have other modes. */
const WANTED_ENTRY = /^100\d+ blob (\w+)\t(.*\.rs|(?:.*\/)?Cargo\.toml)$/s;

export class Clone {
  private readonly gitFolder: string;
  /** The blobs of the commit read last. Neighbouring cases share most of theirs. */
  private texts = new Map<string, string>();

  /** `repo` is OWNER/NAME, and `clones` the folder that holds all the clones. */
  constructor(clones: string, repo: string) {
    const flat = repo.replace("/", "+");
    const found = [flat, repo, join(flat, "repo")]
      .flatMap((name) => [join(clones, name, ".git"), join(clones, name)])
      .find((folder) => existsSync(join(folder, "HEAD")));
    if (!found) throw new UserError(`no clone of ${repo}: clone it to ${join(clones, flat)}, or leave it out`);
    this.gitFolder = found;
  }

  filesAt(revision: string): Files {
    const entries = this.git(["ls-tree", "-r", "-z", revision])
      .toString()
      .split("\0")
      .map((entry) => WANTED_ENTRY.exec(entry))
      .filter((match) => match !== null);
    this.load(new Set(entries.map(([, id]) => id)));
    return new Map(entries.map(([, id, path]) => [path, this.texts.get(id) as string]));
  }

  private load(ids: Set<string>): void {
    this.texts = new Map([...this.texts].filter(([id]) => ids.has(id)));
    const missing = [...ids].filter((id) => !this.texts.has(id));
    const output = this.git(["cat-file", "--batch"], missing.map((id) => `${id}\n`).join(""));
    let at = 0;
    for (const id of missing) {
      const start = output.indexOf("\n", at) + 1;
      const [, type, size] = output.toString("utf8", at, start - 1).split(" ");
      if (type !== "blob") throw new UserError(`${this.gitFolder} lacks the file ${id}: make a full clone`);
      this.texts.set(id, output.toString("utf8", start, start + Number(size)));
      at = start + Number(size) + 1;
    }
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
