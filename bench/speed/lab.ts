// One scratch project with its own Precedent state, and the steps that measurements are made of.

import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../src/base/errors.ts";
import { commitAll, git } from "../git.ts";
import { type Finished, run } from "../process.ts";
import { type Files, WorkTree } from "../tree.ts";
import { namesTheCopy, planter, type Turn } from "./plant.ts";
import { awaitExit, PATIENCE_MS, settle } from "./watcher.ts";

export interface Setup {
  /** A copy of the binary that nothing else runs, so that its processes are the benchmark's. */
  program: string;
  scratch: string;
}

export class Lab {
  readonly folder: string;
  readonly program: string;
  tree: WorkTree;
  private state: string;
  private plant: (serial: number) => Turn;
  private turn: Turn | undefined;
  private serial = 0;

  constructor(
    setup: Setup,
    readonly base: Files,
    hasGit: boolean = true,
  ) {
    this.program = setup.program;
    this.folder = mkdtempSync(join(setup.scratch, "lab-"));
    this.state = join(this.folder, "state");
    this.tree = new WorkTree(join(this.folder, "project"));
    this.tree.write(base);
    if (hasGit) commitAll(this.tree.root);
    this.plant = planter(base);
  }

  /** Replaces the last turn's edits with new ones. */
  edit(): void {
    this.turn = this.plant(++this.serial);
    this.tree.write(this.turn.files);
  }

  /** Later turns edit these files in place of the first ones. */
  buildOn(files: Files): void {
    this.plant = planter(files);
  }

  restore(): void {
    this.tree.write(this.base);
  }

  precedent(args: string[], codes: number[] = [0]): Finished {
    const env = { PRECEDENT_HOME: this.state };
    return run([this.program, ...args], { cwd: this.tree.root, env, codes, limitMs: PATIENCE_MS });
  }

  /** Runs a command that must name the last turn's copy: a quick wrong answer is no result. */
  answer(...args: string[]): Finished {
    const done = this.precedent(args, [args[0] === "check" ? 1 : 0]);
    const turn = this.turn as Turn;
    if (namesTheCopy(done.stdout, turn)) return done;
    throw new UserError(
      `\`${args.join(" ")}\` did not name ${turn.copy} and ${turn.original}: ${done.stdout.slice(0, 300)}`,
    );
  }

  settle(): Promise<void> {
    return settle(this.program);
  }

  /** Ends the default session, and waits for the watcher to leave with it. */
  async end(): Promise<void> {
    this.precedent(["end"]);
    await awaitExit(this.program);
  }

  async withEmptyState<T>(work: () => T | Promise<T>): Promise<T> {
    const usual = this.state;
    this.state = mkdtempSync(join(this.folder, "state-"));
    try {
      return await work();
    } finally {
      rmSync(this.state, { recursive: true, force: true });
      this.state = usual;
    }
  }

  /** Works in a git work tree of the project that Precedent has never seen. */
  async inSecondTree<T>(work: () => T | Promise<T>): Promise<T> {
    const [first, turn] = [this.tree, this.turn];
    const root = mkdtempSync(join(this.folder, "second-"));
    git(first.root, "worktree", "add", "-q", "--detach", root);
    this.tree = new WorkTree(root, this.base);
    try {
      return await work();
    } finally {
      git(first.root, "worktree", "remove", "--force", root);
      [this.tree, this.turn] = [first, turn];
    }
  }

  /** A watcher leaves when its project does. */
  async [Symbol.asyncDispose](): Promise<void> {
    rmSync(this.folder, { recursive: true, force: true });
    await awaitExit(this.program);
  }
}
