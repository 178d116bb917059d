// One scratch project with its own Precedent state, and the steps that measurements are made of.

import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../src/base/errors.ts";
import type { LanguageName } from "../detection/languages.ts";
import { commitAll, git } from "../git.ts";
import { type Finished, run, type Sample } from "../process.ts";
import { type Files, WorkTree } from "../tree.ts";
import { namesTheCopy, planter, type Turn } from "./plant.ts";
import { awaitExit, PATIENCE_MS, settle, usageOf } from "./watcher.ts";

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
    readonly language: LanguageName,
    hasGit: boolean = true,
  ) {
    this.program = setup.program;
    this.folder = mkdtempSync(join(setup.scratch, "lab-"));
    this.state = join(this.folder, "state");
    mkdirSync(join(this.folder, "home"));
    this.tree = new WorkTree(join(this.folder, "project"));
    this.tree.write(base);
    if (hasGit) commitAll(this.tree.root);
    this.plant = planter(base, language);
  }

  /** Replaces the last turn's edits with new ones. */
  edit(): void {
    this.turn = this.plant(++this.serial);
    this.tree.write(this.turn.files);
  }

  /** Later turns edit these files in place of the first ones. */
  buildOn(files: Files): void {
    this.plant = planter(files, this.language);
  }

  restore(): void {
    this.tree.write(this.base);
  }

  /** Nothing that a command writes reaches the user's own folders. */
  get env(): Record<string, string> {
    const home = join(this.folder, "home");
    const harnesses = { CLAUDE_CONFIG_DIR: join(home, ".claude"), CODEX_HOME: join(home, ".codex") };
    return { PRECEDENT_HOME: this.state, HOME: home, ...harnesses };
  }

  /** The last turn's copy and its original. */
  get names(): Omit<Turn, "files"> {
    return this.turn as Turn;
  }

  precedent(args: string[], codes: number[] = [0], input?: string): Finished {
    return run([this.program, ...args], { cwd: this.tree.root, env: this.env, codes, input, limitMs: PATIENCE_MS });
  }

  /** Runs a command that must name the last turn's copy: a quick wrong answer is no result. */
  answer(...args: string[]): Finished {
    const done = this.precedent(args, [args[0] === "check" ? 1 : 0]);
    this.requireCopyIn(done.stdout, args.join(" "));
    return done;
  }

  requireCopyIn(output: string, command: string): void {
    const { names } = this;
    if (namesTheCopy(output, names)) return;
    throw new UserError(`\`${command}\` did not name ${names.copy} and ${names.original}: ${output.slice(0, 300)}`);
  }

  /** Adds the CPU time that the watcher takes from the start of `work` until it has come to rest again. */
  async withWatcherTime(work: () => Sample | Promise<Sample>): Promise<Sample> {
    const before = usageOf(this.program).cpuMs;
    const { ms, cpuMs } = await work();
    await this.settle();
    return { ms, cpuMs: cpuMs + usageOf(this.program).cpuMs - before };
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
