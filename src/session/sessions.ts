// A project's sessions, as one process knows them: each is a baseline with a name, and what its agent was told.

import type { Findings } from "../code/findings.ts";
import { MissingContents } from "../engine/earlier-versions.ts";
import type { Engine } from "../engine/engine.ts";
import type { View } from "../engine/workspace.ts";
import { type Baseline, damagedBaseline, readSession, type Session } from "../store/sessions.ts";
import { type FirstPart, firstPartOf, type WholeCheck, withLateGroups } from "./first-part.ts";
import { recordOldFiles } from "./recording.ts";

export class Sessions {
  /** An unchanged baseline stays one object, which is what the engine keeps its answers by. */
  private readonly known = new Map<string, Session>();
  private readonly wholeChecks = new WeakMap<Baseline, WholeCheck>();
  private readonly timed = new WeakSet<Findings>();

  constructor(readonly engine: Engine) {}

  /** As it is stored now. */
  get(name: string): Session | undefined {
    const session = readSession(this.engine.project.root, name, this.known.get(name));
    if (session) this.known.set(name, session);
    return session;
  }

  async check(session: Session, view: View): Promise<Findings> {
    const began = performance.now();
    recordOldFiles(this.engine.workspace, session, view);
    const findings = await this.findingsIn(session, view);
    if (this.timed.has(findings)) return findings;
    this.timed.add(findings);
    // `ledBy` holds on to the whole search, which the next check needs the room of.
    const groups = findings.groups.map(({ ledBy: _, ...group }) => group);
    this.wholeChecks.set(session.baseline, { view, findings: { ...findings, groups }, ms: performance.now() - began });
    return findings;
  }

  /** Undefined unless the change is too large to check at once. */
  firstPart({ baseline }: Session, view: View): FirstPart | undefined {
    return firstPartOf(this.engine.project.root, baseline, view, this.wholeChecks.get(baseline));
  }

  async checkPart(session: Session, view: View, part: FirstPart): Promise<Findings> {
    recordOldFiles(this.engine.workspace, session, view);
    // The whole check's search may take hundreds of megabytes, and only its groups are needed now.
    if (part.baseline !== session.baseline && this.engine.forget(session.baseline)) Bun.gc(true);
    return withLateGroups(
      await this.findingsIn({ ...session, baseline: part.baseline }, part.view),
      view,
      this.wholeChecks.get(session.baseline),
    );
  }

  /** Frees what other sessions needed. */
  keepOnly(names: string[]): void {
    const others = [...this.known.keys()].filter((name) => !names.includes(name));
    for (const name of others) this.known.delete(name);
    if (others.length > 0) this.engine.forgetBaselines();
  }

  private async findingsIn({ name, baseline }: Session, view: View): Promise<Findings> {
    try {
      return await this.engine.check(baseline, view, name);
    } catch (error) {
      throw error instanceof MissingContents ? damagedBaseline(name) : error;
    }
  }
}
