// The processes that a throwaway project has left running.

import { Database } from "bun:sqlite";
import { stateFileIn } from "./state.ts";

/** Their ids. A watcher's command line names its project, and no other process names this temporary folder. */
export function watchersOf(project) {
  const lines = Bun.spawnSync(["ps", "-A", "-ww", "-o", "pid=,args="]).stdout.toString().split("\n");
  return lines.filter((line) => line.includes(project.base)).map((line) => Number.parseInt(line, 10));
}

/** Waits until `holds` is true. The limit only ends a test that has failed. */
export async function eventually(what, holds) {
  const limit = Date.now() + 30_000;
  while (!holds()) {
    if (Date.now() > limit) throw new Error(`it never happened that ${what}`);
    await Bun.sleep(25);
  }
}

/** Stops the process, at a moment when it has no lock on the project's state. */
export async function freeze(project, id) {
  using state = new Database(stateFileIn(project.state));
  state.run("PRAGMA busy_timeout = 30000; BEGIN EXCLUSIVE");
  process.kill(id, "SIGSTOP");
  await eventually("it stopped", () => Bun.spawnSync(["ps", "-o", "stat=", "-p", String(id)]).stdout.includes("T"));
  state.run("ROLLBACK");
}
