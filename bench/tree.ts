// A scratch work tree that goes from one set of files to the next by writing only what differs.

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Text by path: a project's sources and manifests. */
export type Files = Map<string, string>;

export class WorkTree {
  /** `files` is what the folder holds now. Whoever changes the folder in another way updates it. */
  constructor(
    readonly root: string,
    public files: Files = new Map(),
  ) {
    mkdirSync(root, { recursive: true });
  }

  write(files: Files): void {
    for (const path of this.files.keys()) if (!files.has(path)) rmSync(join(this.root, path));
    for (const [path, text] of files) {
      if (this.files.get(path) === text) continue;
      mkdirSync(dirname(join(this.root, path)), { recursive: true });
      writeFileSync(join(this.root, path), text);
    }
    this.files = files;
  }

  remove(): void {
    rmSync(this.root, { recursive: true });
  }
}
