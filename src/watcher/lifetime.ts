// When the watcher leaves: its sessions have ended, or its project, program or socket is gone or replaced.

import { rmSync, watch } from "node:fs";
import { dirname } from "node:path";
import type { Project } from "../project/project.ts";
import { statsOf } from "../project/stamp.ts";
import { projectFolder } from "../store/home.ts";
import type { Lock } from "../store/lock.ts";
import { listSessions } from "../store/sessions.ts";
import { SOCKET_FILE } from "./client.ts";

/** For when no change events arrive. */
const POLL_MS = 60_000;
const SETTLE_MS = 50;

export class Lifetime {
  private readonly socket: string;
  private readonly identities: Map<string, string>;

  /** While `isAnswering`, a session may be about to start. */
  constructor(
    private readonly project: Project,
    private readonly lock: Lock,
    isAnswering: () => boolean,
  ) {
    this.socket = `${projectFolder(project.root)}/${SOCKET_FILE}`;
    this.identities = new Map([project.root, process.execPath, this.socket].map((path) => [path, identityOf(path)]));
    const review = (): void => {
      if (isAnswering()) soon.refresh();
      else if (this.isOver()) this.leave();
    };
    const soon = setTimeout(review, SETTLE_MS);
    watchPath(dirname(this.socket), () => soon.refresh());
    // Each is watched itself, because the folder around it may be a busy one, such as the home folder.
    for (const path of [project.root, process.execPath]) watchPath(path, () => soon.refresh());
    setInterval(() => this.isReplaced() && this.leave(), POLL_MS);
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => this.leave());
  }

  isOver(): boolean {
    try {
      return this.isReplaced() || listSessions(this.project.root).every((session) => session.isSuspended);
    } catch {
      return true;
    }
  }

  /** Makes way for a successor. */
  resign(): void {
    // The name may belong to a successor by now.
    if (identityOf(this.socket) === this.identities.get(this.socket)) rmSync(this.socket, { force: true });
    this.lock.close();
  }

  leave(): never {
    this.resign();
    process.exit(0);
  }

  private isReplaced(): boolean {
    return [...this.identities].some(([path, identity]) => identity === "" || identityOf(path) !== identity);
  }
}

/** Gives nothing where the system has no watch to spare: events only make things quicker. */
export function watchPath(path: string, onChange: (name: string | null) => void): { close(): void } | undefined {
  try {
    return watch(path, (_, name) => onChange(name)).on("error", () => {});
  } catch {
    return undefined;
  }
}

/** Inodes are reused at once, so the time of birth goes with them. */
function identityOf(path: string): string {
  const stats = statsOf(path);
  return stats ? `${stats.ino} ${stats.birthtimeMs} ${stats.isFile() ? stats.mtimeMs : ""}` : "";
}
