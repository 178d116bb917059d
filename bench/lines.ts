// Reads files that hold one JSON value per line.

import { existsSync, readFileSync } from "node:fs";

/** A missing file holds no lines. */
export function readLines<T>(path: string): T[] {
  return existsSync(path) ? (Bun.JSONL.parse(readFileSync(path, "utf8")) as T[]) : [];
}
