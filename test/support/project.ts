// A throwaway project with its own home and state, driven through the compiled program.

import { afterEach, setDefaultTimeout } from "bun:test";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const PROGRAM = resolve(process.env.PRECEDENT_PROGRAM ?? join(import.meta.dir, "../../dist/precedent"));

const open = [];

/** Call once at the top of a test file. Removing the state folder also makes the watcher leave. */
export function cleanUpProjects() {
  // These tests start many processes, which a busy machine can slow a hundredfold.
  setDefaultTimeout(60_000);
  afterEach(() => {
    for (const folder of open.splice(0)) rmSync(folder, { recursive: true, force: true });
  });
}

export class Project {
  base = realpathSync(mkdtempSync(join(tmpdir(), "precedent-test-")));
  root = join(this.base, "project");
  home = join(this.base, "home");
  state = join(this.base, "state");
  env = {
    PATH: process.env.PATH,
    HOME: this.home,
    PRECEDENT_HOME: this.state,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CEILING_DIRECTORIES: this.base,
    GIT_EDITOR: "true",
  };

  /** `files` maps paths to their text. */
  constructor(files = {}) {
    open.push(this.base);
    mkdirSync(this.root);
    mkdirSync(this.home);
    writeFileSync(
      join(this.home, ".gitconfig"),
      "[user]\nname = test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n",
    );
    this.write(files);
  }

  /** A null text removes the file. */
  write(files) {
    for (const [path, text] of Object.entries(files)) {
      const file = join(this.root, path);
      if (text === null) rmSync(file, { recursive: true });
      else {
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, text);
      }
    }
    return this;
  }

  read(path) {
    return readFileSync(join(this.root, path), "utf8");
  }

  /** Runs any command line in the project. */
  exec(command, { cwd = this.root, env = {}, input = "" } = {}) {
    const done = Bun.spawnSync(command, { cwd, env: { ...this.env, ...env }, stdin: Buffer.from(input) });
    return { code: done.exitCode, stdout: done.stdout.toString(), stderr: done.stderr.toString() };
  }

  run(args, options) {
    return this.exec([PROGRAM, ...args], options);
  }

  git(...args) {
    const done = this.exec(["git", ...args]);
    if (done.code !== 0) throw new Error(`git ${args.join(" ")}: ${done.stderr}`);
    return done.stdout.trim();
  }

  /** Commits everything, making the repository first if need be. */
  commit(message = "Work") {
    this.git("init", "-q");
    this.git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", message);
    return this;
  }
}
