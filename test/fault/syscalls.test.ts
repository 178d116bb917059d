// A trace of every system call: no network, and no write outside the state folder.

import { describe, expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { cleanUpProjects, PROGRAM, Project } from "../support/project.ts";
import { crate, snippet } from "../support/snippets.ts";

cleanUpProjects();

const OPENS = /^(open|openat2?)\(.*O_(WRONLY|RDWR|CREAT|TRUNC)/;
const CHANGES =
  /^(creat|mkdir|rmdir|unlink|rename|link|symlink|mknod|truncate|f?chmod|[fl]?chown|utime|l?setxattr|bind)\w*\(/;
/** A path, after the folder that it is relative to if there is one. */
const PATH = /(?:<([^>]*)>, )?"([^"]*)"/g;

/** Runs the script under strace, which also follows the watcher and waits for it to leave. */
function trace(project, script) {
  const command = [
    "strace",
    "-ff",
    "-y",
    "-qq",
    "-s",
    "4096",
    "-e",
    "trace=%file,%network",
    "-o",
    join(project.base, "trace"),
  ];
  const { stdout, stderr } = project.exec([...command, "sh", "-c", script, PROGRAM]);
  const files = readdirSync(project.base).filter((name) => name.startsWith("trace."));
  const calls = files.flatMap((name) => readFileSync(join(project.base, name), "utf8").split("\n"));
  return { calls, stdout, stderr };
}

function offences(project, calls) {
  const isAllowed = (path) => `${path}/`.startsWith(`${project.state}/`) || path === "/dev/null";
  return calls.filter((call) => {
    if (/^socket\(/.test(call)) return !call.includes("AF_UNIX");
    if (!OPENS.test(call) && !CHANGES.test(call)) return false;
    // Only `bind` is given a path relative to a folder that the trace does not show.
    const paths = [...call.matchAll(PATH)].map(([, folder, path]) => resolve(folder ?? project.state, path));
    return !paths.every(isAllowed);
  });
}

describe.if(process.platform === "linux")("system calls", () => {
  test("start, check, scan and hook stay off the network and inside the state folder", () => {
    const project = new Project(crate({ stats: snippet("median"), charts: snippet("roman") })).commit();
    const event = (name) => JSON.stringify({ hook_event_name: name, session_id: "s", cwd: project.root });
    project.write({ "src/clocks.rs": snippet("roman"), "precedent.yaml": "tests: true\n" });
    const { calls, stdout, stderr } = trace(
      project,
      `"$0" start --no-watch; "$0" check; "$0" check --base HEAD; "$0" scan; "$0" end
       echo '${event("SessionStart")}' | "$0" hook claude-code
       "$0" start; "$0" hook omp start --session o; "$0" check; "$0" hook omp stop --session o
       echo '${event("Stop")}' | "$0" hook codex
       "$0" hook omp end --session o; "$0" end --session s; "$0" end`,
    );
    expect(stderr).toBe("");
    expect(stdout).toContain("src/clocks.rs");
    expect(calls.some((call) => call.startsWith("bind("))).toBe(true);
    expect(offences(project, calls)).toEqual([]);
  });

  test("the trace would show a write to the project, and a network socket", () => {
    const project = new Project();
    const listen = `'${process.execPath}' -e 'Bun.serve({ hostname: "127.0.0.1", port: 0, fetch() {} }).stop()'`;
    const found = offences(project, trace(project, `: > planted; ${listen}`).calls).join("\n");
    expect(found).toContain("planted");
    expect(found).toContain("AF_INET");
  });
});
