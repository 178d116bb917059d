// What is on the disk right now. Every answer is confirmed against it; only files that changed are read.

import { readFileSync, type Stats } from "node:fs";
import { LIMITS } from "../../config/limits.ts";
import { codeOf, UserError } from "../base/errors.ts";
import { MARKED_GENERATED } from "./attributes.ts";
import { contentId, type FileIds, TOO_LARGE, UNREAD } from "./contents.ts";
import type { Listing } from "./listing.ts";
import { matches, type Stamp, stampOf, statsOf, trustedStampOf } from "./stamp.ts";

export interface Snapshot {
  /** Source files and manifests, sorted by path. */
  fileIds: FileIds;
  /** Path to reason. */
  skipped: Map<string, string>;
  outside: Listing["outside"];
  markers: Listing["markers"];
  foreignByName: Listing["foreignByName"];
}

/** What the last look at a file found. */
export interface FileRecord {
  stamp: Stamp;
  id: string;
  /** Equal for two paths to one file. */
  identity: string;
  skipped?: string;
}

/** A file is no longer what the snapshot says. A new snapshot will have it right. */
export class ChangedMeanwhile extends UserError {}

const GENERATED: FileRecord = { stamp: [], id: UNREAD, identity: "", skipped: MARKED_GENERATED };

export class WorkTree {
  /** Contents that were read for a snapshot, by id, until `release`. */
  private readonly held = new Map<string, Uint8Array>();
  private last: { listing: Listing; paths: string[]; snapshot: Snapshot } | undefined;
  /** Whether `records` differ from those last saved. */
  private isDirty = false;

  constructor(
    private readonly root: string,
    private records: Map<string, FileRecord>,
  ) {}

  /** The same object for as long as nothing has changed. */
  snapshot(listing: Listing): Snapshot {
    const now = Date.now();
    const last = this.last?.listing === listing ? this.last : undefined;
    const paths = last?.paths ?? listing.paths.filter((path) => !listing.generated.has(path));
    requireWithinLimit(paths);
    let isSame = last !== undefined;
    for (const path of paths) {
      const stats = statsOf(`${this.root}/${path}`);
      const known = this.records.get(path);
      if (known && matches(known.stamp, stats)) continue;
      const record = this.read(path, stats, now);
      if (record.id !== known?.id || record.skipped !== known.skipped || record.identity !== known.identity)
        isSame = false;
      this.records.set(path, record);
      this.isDirty = true;
    }
    if (last && isSame) return last.snapshot;
    if (this.records.size > paths.length)
      this.records = new Map(paths.map((path) => [path, this.records.get(path) as FileRecord]));
    const fresh = snapshotOf(listing, this.records);
    const snapshot = this.last && isEqual(this.last.snapshot, fresh) ? this.last.snapshot : fresh;
    this.last = { listing, paths, snapshot };
    return snapshot;
  }

  /** The contents that the latest snapshot gives for this path. */
  contents(path: string, id: string): Uint8Array {
    if (!this.held.has(id)) {
      const now = Date.now();
      this.records.set(path, this.read(path, statsOf(`${this.root}/${path}`), now));
    }
    const bytes = this.held.get(id);
    if (bytes) return bytes;
    this.last = undefined;
    throw new ChangedMeanwhile(`${path} keeps changing; try again when it has been written`);
  }

  /** The present id of a file that the latest snapshot has read, for `contents`. It changes no snapshot. */
  peek(path: string): string {
    if (!this.last?.snapshot.fileIds.get(path)) return UNREAD;
    const stats = statsOf(`${this.root}/${path}`);
    return stats && stats.size <= LIMITS.readAheadBytes ? this.read(path, stats, Date.now()).id : UNREAD;
  }

  isOnDisk(path: string, id: string): boolean {
    return this.last !== undefined && this.records.get(path)?.id === id;
  }

  get hasUnsaved(): boolean {
    return this.isDirty;
  }

  /** All records, if any has changed since the last call; else none. */
  takeUnsaved(): [string, FileRecord][] {
    const records = this.isDirty ? [...this.records] : [];
    this.isDirty = false;
    return records;
  }

  release(): void {
    this.held.clear();
  }

  private read(path: string, stats: Stats | undefined, now: number): FileRecord {
    const unread = { stamp: trustedStampOf(stats, now), id: UNREAD, identity: stampOf(stats).join() };
    if (!stats) return path.includes("\uFFFD") ? { ...unread, skipped: "its name is not UTF-8" } : unread;
    if (!stats.isFile())
      return { ...unread, skipped: stats.isSymbolicLink() ? "a symbolic link" : "not a regular file" };
    if (stats.size > LIMITS.fileBytes) return { ...unread, skipped: TOO_LARGE };
    try {
      const bytes = readFileSync(`${this.root}/${path}`);
      const id = contentId(bytes);
      this.held.set(id, bytes);
      return { stamp: unread.stamp, id, identity: unread.identity + id };
    } catch (error) {
      // Whatever stood in the way may pass, so this is no answer to keep.
      return {
        ...unread,
        stamp: [],
        skipped: codeOf(error) === "ENOENT" ? undefined : `unreadable (${codeOf(error)})`,
      };
    }
  }
}

function requireWithinLimit(paths: string[]): void {
  if (paths.length <= LIMITS.files) return;
  throw new UserError(
    `the project has over ${LIMITS.files} source files; name some folders under \`exclude\` in precedent.yaml`,
  );
}

function snapshotOf({ paths, generated, ...leftOut }: Listing, records: Map<string, FileRecord>): Snapshot {
  const snapshot: Snapshot = { fileIds: new Map(), skipped: new Map(), ...leftOut };
  const firstPaths = new Map<string, string>();
  for (const path of paths) {
    const { id, identity, skipped } = generated.has(path) ? GENERATED : (records.get(path) as FileRecord);
    if (id === UNREAD && !skipped) continue;
    const first = firstPaths.get(identity);
    const reason = skipped ?? (first && `the same file as ${first}`);
    snapshot.fileIds.set(path, reason ? UNREAD : id);
    if (reason) snapshot.skipped.set(path, reason);
    else firstPaths.set(identity, path);
  }
  return snapshot;
}

function isEqual(a: Snapshot, b: Snapshot): boolean {
  for (const [path, id] of a.fileIds) if (b.fileIds.get(path) !== id) return false;
  return Bun.deepEquals(a, b, true);
}
