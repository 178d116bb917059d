// Runs another program to its end, and times it.

import { UserError } from "../src/base/errors.ts";

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
  /** The exit codes that are not failures. */
  codes?: number[];
  limitMs?: number;
  input?: string;
}

export interface Sample {
  ms: number;
  /** Of all its threads, and of the children that it waited for. */
  cpuMs: number;
}

export interface Finished extends Sample {
  stdout: string;
}

/** The user's git settings (hooks, signing, line ends, ignore rules) must not reach a scratch project. */
export const PLAIN_GIT: Record<string, string> = { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };

export function run(command: string[], { cwd, env, codes = [0], limitMs, input }: RunOptions = {}): Finished {
  const options = { cwd, env: { ...process.env, ...PLAIN_GIT, ...env }, timeout: limitMs, killSignal: "SIGKILL" };
  const began = performance.now();
  const done = Bun.spawnSync(command, { ...options, stdin: input === undefined ? "ignore" : Buffer.from(input) });
  const ms = performance.now() - began;
  if (done.exitedDueToTimeout) throw new UserError(`${command.join(" ")} was stopped after ${Math.round(ms / 1000)} s`);
  if (done.signalCode || !codes.includes(done.exitCode)) {
    const ending = done.signalCode ?? `exit code ${done.exitCode}`;
    throw new UserError(`${command.join(" ")} ended with ${ending}: ${done.stderr.toString().trim().slice(0, 500)}`);
  }
  return { stdout: done.stdout.toString(), ms, cpuMs: Number(done.resourceUsage.cpuTime.total) / 1000 };
}
