// Runs git, read-only and offline.

import { LIMITS } from "../../config/limits.ts";
import { asBuffer } from "../base/arrays.ts";
import { codeOf, UserError } from "../base/errors.ts";

export interface GitAnswer {
  code: number;
  output: Buffer;
  complaint: string;
}

export interface GitOptions {
  input?: string;
  /** The index file to read instead of the work tree's own. */
  index?: string;
}

/** Set inside git's own hooks, where they would point us at a temporary index or at another work tree. */
const LOCATION_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|\w+_PATHSPECS)$/;
/** A file-system monitor is a program that the project's config names; a partial clone would fetch what it lacks. */
const SAFETY = ["-c", "core.fsmonitor=false", "-c", "protocol.allow=never", "-c", "log.showSignature=false"];

export async function tryGit(root: string, args: string[], { input, index }: GitOptions = {}): Promise<GitAnswer> {
  const inherited = Object.entries(process.env).filter(([name]) => !LOCATION_VARIABLES.test(name));
  const env = { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1", LC_ALL: "C" };
  try {
    const stdin = input === undefined ? "ignore" : Buffer.from(input);
    const child = Bun.spawn(["git", "-C", root, ...SAFETY, ...args], {
      env: index ? { ...env, GIT_INDEX_FILE: index } : env,
      stdin,
      stderr: "pipe",
      timeout: LIMITS.gitMs,
    });
    const [output, complaint, code] = await Promise.all([child.stdout.bytes(), child.stderr.text(), child.exited]);
    return { code, output: asBuffer(output), complaint };
  } catch (error) {
    if (codeOf(error) === "ENOENT") throw new UserError("this project is in git, but git is not on PATH; install it");
    throw error;
  }
}

export async function git(root: string, args: string[], options?: GitOptions): Promise<Buffer> {
  const { code, output, complaint } = await tryGit(root, args, options);
  if (code !== 0)
    throw new UserError(`git ${args[0]} failed in ${root}: ${complaint.split("\n")[0] || `exit ${code}`}`);
  return output;
}

export function split(output: Buffer, separator: "\0" | "\n"): string[] {
  return output.toString().split(separator).filter(Boolean);
}
