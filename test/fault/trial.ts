// One project under fault, and the judge of every answer that the program gives about it.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { LIMITS } from "../../config/limits.ts";
import { Codebase, familiesIn } from "../support/codebase.ts";
import { HARNESSES, hookCall, itemsOf, noteIn } from "../support/hooks.ts";
import { eventually, watchersOf } from "../support/processes.ts";
import { PROGRAM, Project } from "../support/project.ts";
import { Random } from "../support/random.ts";

export const SESSION = "main";

/** A command that takes this long is hanging. */
const HANG_MS = 10 * LIMITS.hookMs;

export class Trial {
  project = new Project();
  sessions = new Set();
  copy = undefined;
  lastRunMs = 0;
  /** For the report: how many answers were judged, how many were errors, and how long the slowest hook took. */
  tally = { answers: 0, errors: 0, slowestHookMs: 0 };

  constructor(seed) {
    this.random = new Random(seed);
    this.harness = this.random.pick(HARNESSES);
    this.codebase = new Codebase(this.project, this.random);
    this.project.commit();
  }

  spawn(args, input = "") {
    const { root: cwd, env } = this.project;
    const options = { cwd, env, stdin: Buffer.from(input), stderr: "pipe", timeout: HANG_MS, killSignal: "SIGKILL" };
    return Bun.spawn([PROGRAM, ...args], options);
  }

  /** An error passes only if `mayFail`, and only as one line and nothing else. Then the result is undefined. */
  async run(args, { mayFail = false } = {}) {
    const began = performance.now();
    const answer = await answerOf(this.spawn(args));
    this.lastRunMs = performance.now() - began;
    const about = `${args.join(" ")} exited ${answer.code}: ${answer.stderr}`;
    this.tally.answers++;
    if (answer.code === 0 || (answer.code === 1 && args[0] === "check")) return answer;
    assert(mayFail && answer.code === 2 && answer.stdout === "" && /^precedent: .+\n$/.test(answer.stderr), about);
    this.tally.errors++;
    return undefined;
  }

  start(session = SESSION, { watch = this.random.below(3) > 0, mayFail = false } = {}) {
    this.sessions.add(session);
    return this.run(["start", "--session", session, ...(watch ? [] : ["--no-watch"])], { mayFail });
  }

  /** Refactors, and writes the one copy that answers must name from now on. */
  work() {
    for (let left = this.random.below(6); left > 0; left--) this.codebase.refactor();
    this.copy = this.codebase.plant();
    this.codebase.save();
  }

  async check({ session = SESSION, quiet = !this.copy, mayFail = false } = {}) {
    const answer = await this.run(["check", "--session", session, "--format", "json"], { mayFail });
    if (!answer) return;
    const expected = quiet ? [] : [{ names: this.codebase.familyOf(this.copy), fresh: 1 }];
    assert.deepEqual(familiesIn(JSON.parse(answer.stdout).groups), expected);
    assert.equal(answer.code, expected.length);
  }

  hookCall(event) {
    return hookCall(this.harness, event, this.project.root, { session: SESSION });
  }

  /** Whether it told of the copy. Telling of anything else fails. */
  async hook(event) {
    const { args, input } = this.hookCall(event);
    const began = performance.now();
    const note = noteIn(this.harness, await answerOf(this.spawn(args, input)));
    this.tally.answers++;
    this.tally.slowestHookMs = Math.max(this.tally.slowestHookMs, performance.now() - began);
    if (note === "") return false;
    assert(event === "stop" && itemsOf(note).length === 1, note);
    assert(this.codebase.familyOf(this.copy).includes(/^1\. .*\b(task\d+)`/m.exec(note)?.[1]), note);
    return true;
  }

  /** A stop that ran out of time on a busy machine leaves the news for the next. */
  async expectToldOnce(wasTold = false) {
    assert(wasTold || (await this.hook("stop")) || (await this.hook("stop")), "no stop told of the copy");
    assert(!(await this.hook("stop")), "the copy was told twice");
  }

  /** Whatever happened, a new session works. */
  async expectRecovery() {
    await this.start("next");
    await this.check({ session: "next", quiet: true });
    this.work();
    await this.check({ session: "next" });
  }

  async expectNothingLeft() {
    for (const session of this.sessions) await this.run(["end", "--session", session], { mayFail: true });
    await eventually("every process left", () => watchersOf(this.project).length === 0);
  }

  killWatchers() {
    for (const id of watchersOf(this.project)) Bun.spawnSync(["kill", "-KILL", String(id)]);
  }

  remove() {
    this.killWatchers();
    rmSync(this.project.base, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function answerOf(child) {
  const [code, stdout, stderr] = await Promise.all([child.exited, child.stdout.text(), child.stderr.text()]);
  return { code, stdout, stderr };
}
