// What is on the disk right now. Every answer is confirmed against it; only files that changed are read.

import { readFileSync, type Stats } from "node:fs";
import { LIMITS } from "../../config/limits.ts";
import { codeOf, UserError } from "../base/errors.ts";
import { contentId, excluder, isRust, type Manifest, UNREAD } from "./contents.ts";
import { look, matches, type Stamp, stampOf, trustedStampOf } from "./stamp.ts";

export interface Snapshot {
  /** Rust files and Cargo manifests, sorted by path. */
  manifest: Manifest;
  /** Path to reason. */
  skipped: Map<string, string>;
}

/** What the last look at a file found. */
export interface Sighting {
  stamp: Stamp;
  id: string;
  /** Equal for two paths to one file. */
  identity: string;
  skipped?: string;
}

/** A file is no longer what the snapshot says. A new snapshot will have it right. */
export class ChangedMeanwhile extends UserError {}

export const TOO_LARGE = `larger than ${LIMITS.fileBytes / 2 ** 20} MB`;

export class WorkTree {
  /** Contents that were read for a snapshot, by id, until `release`. */
  private readonly held = new Map<string, Uint8Array>();
  private last: { listed: string[]; exclude: string; paths: string[]; snapshot: Snapshot } | undefined;
  /** Whether `sightings` differ from those last saved. */
  isDirty = false;

  constructor(
    private readonly root: string,
    public sightings: Map<string, Sighting>,
  ) {}

  /** The same object for as long as nothing has changed. */
  snapshot(listed: string[], exclude: string[]): Snapshot {
    const now = Date.now();
    const last = this.last?.listed === listed && this.last.exclude === exclude.join("\0") ? this.last : undefined;
    const paths = last?.paths ?? withinLimit(listed, exclude);
    let isSame = last !== undefined;
    for (const path of paths) {
      const stats = look(`${this.root}/${path}`);
      const known = this.sightings.get(path);
      if (known && matches(known.stamp, stats)) continue;
      const sighting = this.read(path, stats, now);
      if (sighting.id !== known?.id || sighting.skipped !== known.skipped || sighting.identity !== known.identity)
        isSame = false;
      this.sightings.set(path, sighting);
      this.isDirty = true;
    }
    if (last && isSame) return last.snapshot;
    this.sightings = new Map(paths.map((path) => [path, this.sightings.get(path) as Sighting]));
    const fresh = snapshotOf(this.sightings);
    const snapshot = this.last && isEqual(this.last.snapshot, fresh) ? this.last.snapshot : fresh;
    this.last = { listed, exclude: exclude.join("\0"), paths, snapshot };
    return snapshot;
  }

  /** The contents that the latest snapshot gives for this path. */
  contents(path: string, id: string): Uint8Array {
    if (!this.held.has(id)) {
      const now = Date.now();
      this.sightings.set(path, this.read(path, look(`${this.root}/${path}`), now));
    }
    const bytes = this.held.get(id);
    if (bytes) return bytes;
    this.last = undefined;
    throw new ChangedMeanwhile(`${path} keeps changing; try again when it has been written`);
  }

  release(): void {
    this.held.clear();
  }

  private read(path: string, stats: Stats | undefined, now: number): Sighting {
    const unread = { stamp: trustedStampOf(stats, now), id: UNREAD, identity: stampOf(stats).join() };
    if (!stats) return path.includes("\uFFFD") ? { ...unread, skipped: "its name is not UTF-8" } : unread;
    if (!stats.isFile())
      return { ...unread, skipped: stats.isSymbolicLink() ? "a symbolic link" : "not a regular file" };
    if (stats.size > LIMITS.fileBytes) return { ...unread, skipped: TOO_LARGE };
    try {
      const bytes = readFileSync(`${this.root}/${path}`);
      const id = contentId(bytes);
      this.held.set(id, bytes);
      return { ...unread, id };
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

function withinLimit(listed: string[], exclude: string[]): string[] {
  const isExcluded = excluder(exclude);
  const paths = listed.filter((path) => !isRust(path) || !isExcluded(path));
  if (paths.length <= LIMITS.files) return paths;
  throw new UserError(
    `the project has over ${LIMITS.files} Rust files; name some folders under \`exclude\` in precedent.yaml`,
  );
}

function snapshotOf(sightings: Map<string, Sighting>): Snapshot {
  const snapshot: Snapshot = { manifest: new Map(), skipped: new Map() };
  const firstPaths = new Map<string, string>();
  for (const [path, { id, identity, skipped }] of sightings) {
    if (id === UNREAD && !skipped) continue;
    const first = firstPaths.get(identity + id);
    const reason = skipped ?? (first && `the same file as ${first}`);
    snapshot.manifest.set(path, reason ? UNREAD : id);
    if (reason) snapshot.skipped.set(path, reason);
    else firstPaths.set(identity + id, path);
  }
  return snapshot;
}

function isEqual(a: Snapshot, b: Snapshot): boolean {
  return Bun.deepEquals(a, b, true);
}
