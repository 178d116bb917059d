// Values that one process works out and any later one may use: plain data, maps and typed arrays.
// Each has a stamp, which stands for what it was made from. That is stored apart, so a stale value is never read.

import { deserialize, serialize } from "bun:jsc";
import type { FileIds } from "../project/contents.ts";
import type { Cache } from "../store/cache.ts";

interface Held {
  stamp: string;
  value: unknown;
  /** The versions of files that it builds on. With those, it stays in memory once it is saved, and so do they. */
  needs: FileIds | undefined;
}

export class Kept {
  private readonly held = new Map<string, Held>();
  private readonly unsaved = new Set<string>();

  constructor(private readonly cache: Cache) {}

  get<T>(key: string, stamp: string): T | undefined {
    const isThere = this.held.get(key)?.stamp === stamp || this.cache.readJson(stampKey(key)) === stamp;
    const found = isThere ? this.load(key, stamp) : undefined;
    return found?.stamp === stamp ? (found.value as T) : undefined;
  }

  /** Whatever its stamp. */
  latest<T>(key: string): T | undefined {
    const stored = this.unsaved.has(key) ? undefined : this.cache.readJson<string>(stampKey(key));
    return (stored === undefined ? this.held.get(key) : this.load(key, stored))?.value as T | undefined;
  }

  /** The value must not change afterwards. */
  set(key: string, stamp: string, value: unknown, needs?: FileIds): void {
    this.held.set(key, { stamp, value, needs });
    this.unsaved.add(key);
  }

  get needs(): FileIds[] {
    return [...this.held.values()].flatMap(({ needs }) => needs ?? []);
  }

  get hasUnsaved(): boolean {
    return this.unsaved.size > 0;
  }

  /** The cache entries for what was set since the last call. */
  *takeUnsaved(): Generator<[string, Uint8Array]> {
    for (const key of this.unsaved) {
      const held = this.held.get(key) as Held;
      yield [key, serialize(held, { binaryType: "nodebuffer" })];
      yield [stampKey(key), Buffer.from(JSON.stringify(held.stamp))];
    }
    this.unsaved.clear();
    for (const [key, { needs }] of this.held) if (!needs) this.held.delete(key);
  }

  private load(key: string, stamp: string): Held | undefined {
    const bytes = this.held.get(key)?.stamp === stamp ? undefined : this.cache.read([key]).get(key);
    if (bytes) this.held.set(key, deserialize(bytes));
    return this.held.get(key);
  }
}

function stampKey(key: string): string {
  return `stamp ${key}`;
}
