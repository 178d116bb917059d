// When the watcher leaves: its sessions have ended, or its project, program or socket is gone or replaced.

import { rmSync, watch } from "node:fs";
import { dirname } from "node:path";
import type { Project } from "../files/project.ts";
import { look } from "../files/stamp.ts";
import { projectFolder } from "../store/home.ts";
import { listSessions } from "../store/sessions.ts";
import { SOCKET_FILE } from "./client.ts";

/** For when no change events arrive. */
const POLL_MS = 60_000;
const SETTLE_MS = 50;

export class Lifetime {
  private readonly socket: string;
  private readonly identities: Map<string, string>;

  constructor(private readonly project: Project) {
    this.socket = `${projectFolder(project.root)}/${SOCKET_FILE}`;
    const paths = [project.root, process.execPath, this.socket];
    this.identities = new Map(paths.map((path) => [path, identityOf(path)]));
    const review = (): void => {
      if (this.isOver()) this.leave();
    };
    const soon = setTimeout(review, SETTLE_MS);
    for (const folder of [dirname(project.root), dirname(process.execPath), dirname(this.socket)]) {
      const concerns = (name: string | null): boolean =>
        folder === dirname(this.socket) || paths.includes(`${folder}/${name}`);
      watchFolder(folder, (name) => concerns(name) && soon.refresh());
    }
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

  stopListening(): void {
    // The name may belong to a successor by now.
    if (identityOf(this.socket) === this.identities.get(this.socket)) rmSync(this.socket, { force: true });
  }

  leave(): never {
    this.stopListening();
    process.exit(0);
  }

  private isReplaced(): boolean {
    return [...this.identities].some(([path, identity]) => identity === "" || identityOf(path) !== identity);
  }
}

/** Gives nothing where the system has no watch to spare: events only make things quicker. */
export function watchFolder(path: string, onChange: (name: string | null) => void): { close(): void } | undefined {
  try {
    return watch(path, (_, name) => onChange(name)).on("error", () => {});
  } catch {
    return undefined;
  }
}

/** Inodes are reused at once, so the time of birth goes with them. */
function identityOf(path: string): string {
  const stats = look(path);
  return stats ? `${stats.ino} ${stats.birthtimeMs} ${stats.isFile() ? stats.mtimeMs : ""}` : "";
}
