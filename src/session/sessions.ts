// A project's sessions, as one process knows them: each is a baseline with a name, and what its agent was told.

import type { Findings } from "../code/findings.ts";
import { MissingContents } from "../engine/earlier-versions.ts";
import type { Engine } from "../engine/engine.ts";
import type { View } from "../engine/workspace.ts";
import { damagedBaseline, readSession, type Session } from "../store/sessions.ts";
import { coverNewLanguages } from "./recording.ts";

export class Sessions {
  /** An unchanged baseline stays one object, which is what the engine keeps its answers by. */
  private readonly known = new Map<string, Session>();

  constructor(readonly engine: Engine) {}

  /** As it is stored now. */
  get(name: string): Session | undefined {
    const session = readSession(this.engine.project.root, name, this.known.get(name));
    if (session) this.known.set(name, session);
    return session;
  }

  async check(session: Session, view: View): Promise<Findings> {
    const { name, baseline } = session;
    coverNewLanguages(this.engine.workspace, session, view);
    try {
      return await this.engine.check(baseline, view);
    } catch (error) {
      throw error instanceof MissingContents ? damagedBaseline(name) : error;
    }
  }

  /** Frees what other sessions needed. */
  keepOnly(names: string[]): void {
    if (this.known.keys().every((name) => names.includes(name))) return;
    this.known.clear();
    this.engine.forgetBaselines();
  }
}
