// `precedent mcp`, spoken to as a harness would.

import { afterEach, describe, expect, test } from "bun:test";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { ToolProcess } from "../../src/harness/tool-process.ts";
import { eventually, watchersOf } from "../support/processes.ts";
import { cleanUpProjects, PROGRAM } from "../support/project.ts";
import { ANSWER, QUESTION, sampleProject, writeFile } from "./sample.ts";

const open = [];
afterEach(() => {
  for (const stop of open.splice(0)) stop();
});
cleanUpProjects();

async function connect(project, cwd = project.root) {
  const server = Bun.spawn([PROGRAM, "mcp"], { cwd, env: project.env, stdin: "pipe" });
  open.push(() => server.kill());
  const lines = createInterface({ input: Readable.fromWeb(server.stdout) })[Symbol.asyncIterator]();
  let id = 0;
  const call = async (method, params) => {
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params })}\n`);
    server.stdin.flush();
    return JSON.parse((await lines.next()).value).result;
  };
  const clientInfo = { name: "test", version: "1" };
  const greeting = await call("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  const find = async (question) => {
    const { content, isError } = await call("tools/call", { name: "find", arguments: question });
    return isError ? { error: content[0].text } : content[0].text;
  };
  return { server, greeting, call, find };
}

const error = (cause) => ({ error: expect.stringContaining(cause) });
const DRAW = "/// Draws a zebra.\npub fn draw_zebra(stripes: u8) -> String {\n    stripes.to_string()\n}\n";

test("it offers one read-only tool, and answers as the command does, with a watcher or without", async () => {
  const project = sampleProject();
  const { greeting, call, find } = await connect(project);

  expect(greeting.instructions).toContain("Before you write");
  expect((await call("tools/list")).tools).toMatchObject([
    { name: "find", annotations: { readOnlyHint: true }, inputSchema: { required: ["query"] } },
  ]);
  const printed = project.run(["find", "--from", QUESTION.from, "--", QUESTION.query]).stdout.trimEnd();
  expect(printed).toContain(ANSWER);
  expect(await find(QUESTION)).toBe(printed);
  project.run(["start"]);
  await eventually("the watcher runs", () => project.run(["status"]).stdout.includes("running, pid"));
  expect(await find(QUESTION)).toBe(printed);
});

test("one warm process sees each edit, is replaced if it dies, and leaves with the server", async () => {
  const project = sampleProject();
  const { server, find } = await connect(project);
  expect(await find({ query: "draw a zebra" })).toStartWith("Nothing");
  const searchers = watchersOf(project);
  expect(searchers).toHaveLength(1);

  project.write({ "src/lib.rs": project.read("src/lib.rs") + DRAW });
  expect(await find({ query: "draw a zebra" })).toContain("draw_zebra");
  expect(watchersOf(project)).toEqual(searchers);

  process.kill(searchers[0], "SIGKILL");
  await eventually(
    "the server has seen it go",
    () => !project.exec(["ps", "-o", "pid=", "-p", `${searchers[0]}`]).stdout,
  );
  expect(await find(QUESTION)).toContain(ANSWER);

  server.stdin.end();
  expect(await server.exited).toBe(0);
  await eventually("nothing is left", () => watchersOf(project).length === 0);
});

test("a bad question is a tool error, and the next is answered", async () => {
  const { find } = await connect(sampleProject());

  expect(await find({ query: " \n" })).toEqual(error("a few words"));
  expect(await find({})).toEqual(error("query"));
  expect(await find({ ...QUESTION, from: "notes.txt" })).toEqual(error("no source file"));
  expect(await find({ query: `${QUESTION.query} \0 ${"日本 ".repeat(100_000)}`, from: "" })).toBeString();
});

test("a home folder is not crawled, but a project in it is searched when `from` is there", async () => {
  const project = sampleProject();
  cpSync(project.root, join(project.home, "shop"), { recursive: true });
  const { find } = await connect(project, project.home);

  expect(await find({ query: QUESTION.query })).toEqual(error("is no project"));
  expect(existsSync(project.state)).toBe(false);
  expect(await find({ ...QUESTION, from: "shop/src/new/import.rs" })).toContain(ANSWER);
  expect(await find({ ...QUESTION, from: join(project.root, "src/lib.rs") })).toEqual(error("is outside"));
});

test("`from` may be written from the root, or be in another work tree", async () => {
  const project = sampleProject();
  const tree = join(project.base, "tree");
  project.git("worktree", "add", "-q", tree);
  writeFile(join(tree, "src/lib.rs"), DRAW);
  const { find } = await connect(project, join(project.root, "src"));

  for (const from of ["catalog.rs", "src/catalog.rs"])
    expect(await find({ ...QUESTION, from })).toContain("→ `parse_isbn`");
  expect(await find({ query: "draw a zebra", from: join(tree, "src/lib.rs") })).toContain("draw_zebra");
});

describe("a searching process", () => {
  function searcher(command, patienceMs) {
    const running = new ToolProcess(command, patienceMs);
    open.push(() => running.stop());
    return running;
  }

  test.each([
    ["is missing", [join(import.meta.dir, "missing")], 30_000, "does not start"],
    ["crashes", [process.execPath, "-e", "process.on('message', () => process.exit(1))"], 30_000, "crashed"],
    ["hangs", ["sleep", "60"], 50, "no answer within"],
  ])("that %s gives a short error, each time", async (_name, command, patienceMs, cause) => {
    const broken = searcher(command, patienceMs);
    for (const query of ["one", "two"]) {
      expect(await broken.ask({ query })).toEqual({ text: expect.stringContaining(cause), isError: true });
    }
  });

  test("that answers late does not have that answer taken for the next question's", async () => {
    const script = `const asked = [];
      process.on("message", ({ query }) => asked.push(query) > 1 && asked.splice(0).map((text) => process.send({ text })));`;
    const slow = searcher([process.execPath, "-e", script], 100);
    let answer = await slow.ask({ query: "late" });
    expect(answer.isError).toBe(true);
    let asked = 0;
    while (answer.isError) answer = await slow.ask({ query: `question ${++asked}` });
    expect(answer.text).toBe(`question ${asked}`);
  });
});
