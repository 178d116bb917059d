// A real harness, with Precedent installed, in the sample project, talking to a scripted model.

import { afterEach, expect } from "bun:test";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { shellWord } from "../../src/base/text.ts";
import { cleanUpProjects, PROGRAM } from "../support/project.ts";
import { isolated } from "./isolation.ts";
import { sampleProject, writeFile } from "./sample.ts";

const open = [];

/** Call once at the top of a test file. */
export function cleanUpAgents() {
  afterEach(async () => {
    for (const stop of open.splice(0).reverse()) await stop();
  });
  cleanUpProjects();
}

export const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };

/** A streamed answer. An event that has a type is sent under that name. */
export function eventStream(events) {
  const lines = events.map((event) => {
    const name = event.type ? `event: ${event.type}\n` : "";
    return `${name}data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`;
  });
  return new Response(lines.join(""), { headers: { "content-type": "text/event-stream" } });
}

export class Agent {
  project = sampleProject();
  /** The body of each request to the model. */
  requests = [];
  /** The model's coming answers: each a Response, or a function that gives one. */
  script = [];
  #socket = join(this.project.base, "model.sock");
  #program = join(this.project.base, "bin/precedent");
  #log = join(this.project.base, "calls");

  /** `endpoint` is the path at which the harness asks its model. */
  constructor(harness, endpoint) {
    const server = Bun.serve({ unix: this.#socket, fetch: (request) => this.#answer(request, endpoint) });
    open.push(() => server.stop(true));
    const { base, env } = this.project;
    mkdirSync(join(base, "tmp"));
    // Only the system's programs beside ours, so that a Precedent that the developer has installed stays out of it.
    const quiet = { OTEL_SDK_DISABLED: "true", AWS_EC2_METADATA_DISABLED: "true", DO_NOT_TRACK: "1" };
    Object.assign(env, quiet, { TMPDIR: join(base, "tmp"), PATH: `${base}/bin:/usr/bin:/bin` });
    this.replaceProgram(`exec ${shellWord(PROGRAM)} "$@"`);
    expect(this.project.run(["install", harness, "--project"]).code).toBe(0);
  }

  /** Puts a shell script in the program's place, or with `null` nothing. */
  replaceProgram(script) {
    if (script === null) rmSync(this.#program);
    else writeFile(this.#program, `#!/bin/sh\necho "$*" >> ${shellWord(this.#log)}\n${script}\n`, 0o755);
  }

  /** The arguments of each hook's call to the program so far. */
  calls() {
    const all = existsSync(this.#log) ? readFileSync(this.#log, "utf8").trimEnd().split("\n") : [];
    return all.filter((call) => call.startsWith("hook "));
  }

  spawn(command, stdin = "ignore") {
    const { root, env } = this.project;
    const child = Bun.spawn(isolated(this.#socket, command), { cwd: root, env, stdin, stderr: "pipe" });
    open.push(() => {
      child.kill();
      return child.exited;
    });
    return child;
  }

  async run(command) {
    const child = this.spawn(command);
    const [stdout, stderr, code] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited]);
    return { code, stdout, stderr };
  }

  /** How often each request holds a note. */
  notesPerRequest() {
    return this.requests.map((request) => JSON.stringify(request).split("introduced this session").length - 1);
  }

  async #answer(request, endpoint) {
    if (new URL(request.url).pathname !== endpoint) return new Response(null, { status: 404 });
    this.requests.push(await request.json());
    const answer = this.script.shift() ?? new Response("one request too many", { status: 400 });
    return typeof answer === "function" ? answer() : answer;
  }
}
