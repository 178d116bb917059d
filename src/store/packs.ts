// A cache's large writes go to files of their own beside it, which are mapped into memory. Reading megabytes out of SQLite
// would cost more than the check that needs them. A pack never changes once it is written.

import { closeSync, openSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { entriesIn, opensWith } from "./ownership.ts";

/** Its length, like every start, is a multiple of `ALIGNMENT`. */
const OPENING = "Precedent pack\n\n";
const ALIGNMENT = 8;
/** Captures the name of its cache, and its own number. */
export const PACK_NAME = /^(.+\.db)\.(\d+)\.pack$/;

export function packPath(cache: string, pack: number): string {
  return `${cache}.${pack}.pack`;
}

/** Gives the pack's number, and where each of the contents starts in it. */
export function writePack(cache: string, contents: Uint8Array[]): { pack: number; starts: number[] } {
  const pack = Math.floor(Math.random() * 2 ** 48);
  const descriptor = openSync(packPath(cache, pack), "wx", 0o600);
  try {
    writeFileSync(descriptor, OPENING);
    let end = OPENING.length;
    const starts = contents.map((bytes) => {
      const gap = new Uint8Array(-end & (ALIGNMENT - 1));
      if (gap.length > 0) writeFileSync(descriptor, gap);
      writeFileSync(descriptor, bytes);
      end += gap.length + bytes.length;
      return end - bytes.length;
    });
    return { pack, starts };
  } finally {
    closeSync(descriptor);
  }
}

/** Empty if it is gone. */
export function mapPack(cache: string, pack: number): Uint8Array {
  try {
    return Bun.mmap(packPath(cache, pack), { shared: false });
  } catch {
    return new Uint8Array(0);
  }
}

/** The numbers of those that are there. */
export function packsOf(cache: string): number[] {
  return entriesIn(dirname(cache)).flatMap(({ name }) => {
    const [, owner, pack] = PACK_NAME.exec(name) ?? [];
    return owner === basename(cache) ? [Number(pack)] : [];
  });
}

export function removePack(path: string): void {
  if (opensWith(path, OPENING)) rmSync(path, { force: true });
}
