// The watcher's background work: indexing, and having each session's answer ready before it is asked for.

import { LIMITS } from "../../config/limits.ts";
import { messageOf, NoBaseline, UserError } from "../base/errors.ts";
import { Engine } from "../engine/engine.ts";
import type { View } from "../engine/workspace.ts";
import { isListed, isSource, languageOf } from "../languages/list.ts";
import { KeptListing } from "../project/kept-listing.ts";
import type { Project } from "../project/project.ts";
import { type Answer, eventOf, type Request } from "../requests/request.ts";
import { shownToAgent } from "../requests/shown.ts";
import { Sessions } from "../session/sessions.ts";
import { collectGarbage } from "../store/collect.ts";
import { logError } from "../store/error-log.ts";
import { listSessions } from "../store/sessions.ts";
import { deflateSome } from "../store/sources.ts";
import { watchPath } from "./lifetime.ts";

/** Long enough for a burst of writes to end, and for their stamps to become trustworthy. */
const SETTLE_MS = 60;
/** Memory is given back in the first lull after some work. */
const COLLECT_MS = 150;
const FILES_PER_TURN = 40;
/** Fewer are indexed in no time. */
const FILES_TO_REHEARSE = 8;
/** Sessions that were never ended pile up; only the latest are kept ready. */
const READY_SESSIONS = 4;

export class Background {
  readonly sessions: Sessions;
  private readonly listing: KeptListing;
  private readonly watches = new Map<string, { close(): void } | undefined>();
  private turn: Promise<unknown> = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  private readonly collector = setTimeout(() => Bun.gc(true), COLLECT_MS);
  /** The sessions whose last stop left work undone. */
  private readonly stopped = new Set<string>();
  private readonly logged = new Set<string>();
  /** The sources that were read ahead in this burst of writes. */
  private readonly written = new Set<string>();
  private isWarming = false;
  private hasNewSources = true;
  private isRehearsed = false;

  constructor(private readonly project: Project) {
    this.listing = new KeptListing(project);
    this.sessions = new Sessions(new Engine(project, (scope) => this.listing.list(scope)));
  }

  /** Runs `work` once all earlier work has finished. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => {});
    return result;
  }

  start(): void {
    this.timer = setTimeout(() => this.warm(), SETTLE_MS);
    this.warm().then(collectGarbage);
  }

  afterRequest(request: Request, { hasWorkLeft }: Answer): void {
    const addsSources = ["start", "end"].includes(eventOf(request));
    this.hasNewSources ||= addsSources;
    if (hasWorkLeft && request.kind === "hook") this.stopped.add(request.session);
    if (addsSources || hasWorkLeft || this.sessions.engine.workspace.hasUnsaved) this.timer?.refresh();
  }

  /** The last work before the watcher leaves. */
  finish(): Promise<void> {
    return this.inTurn(async () => this.sessions.engine.workspace.save());
  }

  private async warm(): Promise<void> {
    if (this.isWarming) return void this.timer?.refresh();
    this.isWarming = true;
    this.written.clear();
    const save = (): Promise<void> => this.step(async () => this.sessions.engine.workspace.save());
    await this.attempt(() => this.index());
    await this.attempt(() => this.prepareAnswers());
    await this.attempt(save);
    await this.attempt(async () => {
      while (this.hasNewSources) this.hasNewSources = await this.step(() => deflateSome(this.project.root));
    });
    this.isWarming = false;
    this.collector.refresh();
  }

  /** One part's failure stops no other, and is logged once. */
  private async attempt(work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
    } catch (error) {
      // Most that the user can mend, the next command will say. A damaged session may never be asked again.
      if (error instanceof UserError && !(error instanceof NoBaseline)) return;
      if (!this.logged.has(messageOf(error))) logError("watcher", error);
      this.logged.add(messageOf(error));
    }
  }

  /** Lets waiting requests go first. */
  private async step<T>(work: () => Promise<T>): Promise<T> {
    await Bun.sleep(1);
    return this.inTurn(work);
  }

  private async index(): Promise<void> {
    const { workspace } = this.sessions.engine;
    const view = await this.inTurn(() => workspace.withView(async (now) => now));
    this.watchFolders();
    const unread = [...view.snapshot.fileIds].filter(
      ([path, id]) => isSource(path) && id && !workspace.syntax.has([path, id]),
    );
    for (let at = 0; at < unread.length; at += FILES_PER_TURN) {
      await this.step(() => workspace.filesOf(unread.slice(at, at + FILES_PER_TURN)));
    }
    if (!this.isRehearsed) await this.rehearse(view);
  }

  /** Checks one file of each language as if it were new, so that the first real check finds its indexes made. */
  private async rehearse({ snapshot }: View): Promise<void> {
    const { engine } = this.sessions;
    this.isRehearsed = true;
    for (const [language, paths] of Map.groupBy(snapshot.fileIds.keys(), languageOf)) {
      if (!language) continue;
      await (await engine.workspace.syntax.parserOf(language)).warmUp();
      if (paths.length >= FILES_TO_REHEARSE) await this.step(() => engine.rehearse(paths[paths.length >> 1]));
    }
  }

  private async prepareAnswers(): Promise<void> {
    const { sessions } = this;
    const names = listSessions(this.project.root)
      .filter((session) => !session.isSuspended)
      .map(({ name }) => name);
    await this.inTurn(async () => sessions.keepOnly(names));
    for (const name of names.slice(0, READY_SESSIONS)) await this.attempt(() => this.step(() => this.prepare(name)));
  }

  /** Nothing else is answered during a check, so a large change is checked whole only when its stop has been served. */
  private async prepare(name: string): Promise<void> {
    const { sessions } = this;
    const { workspace } = sessions.engine;
    const session = sessions.get(name);
    const hasStopped = this.stopped.delete(name);
    if (!session) return;
    await workspace.withView(async (view) => {
      const part = sessions.firstPart(session, view);
      if (part && !(part.hasRest && hasStopped)) return void (await sessions.checkPart(session, view, part));
      if (part) this.makeRoom();
      await shownToAgent(sessions, session, view);
      await sessions.engine.gatherEvidence(session.baseline);
    });
  }

  /** Before a check that may need all the memory that can be had. */
  makeRoom(): void {
    this.sessions.engine.workspace.save();
    Bun.gc(true);
  }

  private watchFolders(): void {
    const { folders } = this.listing;
    for (const [name, watcher] of this.watches) {
      if (folders.has(name)) continue;
      watcher?.close();
      this.watches.delete(name);
    }
    for (const [folder, { path }] of folders)
      if (!this.watches.has(folder))
        this.watches.set(
          folder,
          watchPath(path, (name) => this.onChange(folder, name)),
        );
  }

  private onChange(folder: string, name: string | null): void {
    if (name === null || isListed(name) || !name.includes(".")) this.timer?.refresh();
    const path = folder + name;
    if (!isSource(path) || this.written.has(path) || this.written.size >= LIMITS.readAheadFiles) return;
    // A stop may follow an edit at once, and its process takes about as long to start as this takes.
    this.written.add(path);
    this.attempt(() => this.inTurn(() => this.sessions.engine.workspace.readAhead(path)));
  }
}
