// Real oh-my-pi, with the installed extension and the compiled program.

import { describe, expect, setDefaultTimeout, test } from "bun:test";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { cleanUpAgents } from "./agent.ts";
import { canIsolate } from "./isolation.ts";
import { Omp, says, uses } from "./omp.ts";
import { ANSWER, BROKEN_PROGRAMS, COPY, HEADLINE, QUESTION, writeFile } from "./sample.ts";

cleanUpAgents();
setDefaultTimeout(120_000);

const copying = () => [uses("write", COPY), says("Task done."), says("Note read.")];

/** The calls to the program, with sessions lettered in order of appearance and folders by their last name. */
function callsOf(omp) {
  const sessions = [];
  return omp.calls().map((call) => {
    const [, action, id, folder, flags] = /^hook omp (\w+) --session (\S+) -C \S+\/(\S+)(.*)$/.exec(call);
    if (!sessions.includes(id)) sessions.push(id);
    return `${action} ${"ABCD"[sessions.indexOf(id)]} ${folder}${flags}`;
  });
}

describe.skipIf(!canIsolate())("omp -p", () => {
  test("the agent that writes a copy gets the note once, and the turn ends", async () => {
    const omp = new Omp();
    omp.script.push(...copying());
    const { code, stdout, stderr } = await omp.print();

    expect({ code, stdout }).toEqual({ code: 0, stdout: "Note read.\n" });
    expect(omp.project.read(COPY.path)).toBe(COPY.content);
    expect(omp.notesPerRequest()).toEqual([0, 0, 1]);
    const { role, content } = omp.requests[2].messages.at(-1);
    expect(role).toBe("user");
    expect(content[0].text).toStartWith(HEADLINE);
    expect(content[0].text).toContain("`crate::catalog::parse_isbn`");
    expect(content[0].text).toContain("full answer");
    expect(stderr).toContain(content[0].text);
    expect(callsOf(omp)).toEqual([
      "start A project",
      "stop A project --print",
      "stop A project --continued --print",
      "end A project",
    ]);
  });

  test("the find tool is offered, its answer reaches the model, and a broken program is a tool error", async () => {
    const omp = new Omp();
    const askBroken = (script) => () => {
      omp.replaceProgram(script);
      return uses("precedent_find", QUESTION);
    };
    const broken = Object.values(BROKEN_PROGRAMS).map(askBroken);
    omp.script.push(uses("precedent_find", QUESTION), ...broken, says("Task done."));

    expect(await omp.print()).toMatchObject({ code: 0, stdout: "Task done.\n" });
    const offered = omp.requests[0].tools.find((tool) => tool.function.name === "precedent_find").function;
    expect(offered.description).toContain("before you write");
    expect(offered.parameters.required).toContain("query");
    expect(offered.parameters.required).not.toContain("from");
    const results = omp.requests.at(-1).messages.filter(({ role }) => role === "tool");
    expect(results.map(({ content }) => content)).toEqual([
      expect.stringContaining(ANSWER),
      ...broken.map(() => expect.stringMatching(/^precedent cannot search: the program is missing or broken/)),
    ]);
  });

  test("a copy written by a subagent is told to its parent", async () => {
    const omp = new Omp();
    const delegate = uses("task", { context: "A bookshop.", tasks: [{ task: "Write the importer." }] });
    omp.script.push(delegate, uses("write", COPY), uses("yield", { data: "Written." }), says("Done."), says("Read."));

    expect((await omp.print()).code).toBe(0);
    expect(omp.notesPerRequest()).toEqual([0, 0, 0, 0, 1]);
    expect(omp.requests[4].messages.at(-2).content).toBe("Done.");
    expect(callsOf(omp).map((call) => call.split(" ")[1])).toEqual(["A", "A", "A", "A"]);
  });

  test("a resumed session is blamed for its own copies, not for those written while it was closed", async () => {
    const omp = new Omp();
    omp.script.push(says("Nothing to do."));
    await omp.print();
    omp.project.write({ [COPY.path]: COPY.content });
    omp.script.push(says("Still nothing."));
    expect((await omp.print("--continue")).stdout).toBe("Still nothing.\n");

    omp.script.push(uses("write", { ...COPY, path: "src/export.rs" }), says("Task done."), says("Note read."));
    await omp.print("--continue");
    expect(omp.notesPerRequest()).toEqual([0, 0, 0, 0, 1]);
    expect(omp.requests[4].messages.at(-1).content[0].text).toContain("1. src/export.rs");
    expect(callsOf(omp).filter((call) => call.startsWith("start"))).toEqual(Array(3).fill("start A project"));
  });

  test("the extension that the first release installed still works", async () => {
    const omp = new Omp();
    const released = join(import.meta.dir, "../../fixtures/released-state/omp-extension.txt");
    cpSync(released, join(omp.project.root, ".omp/extensions/precedent.ts"));
    omp.script.push(...copying());

    expect((await omp.print()).stdout).toBe("Note read.\n");
    expect(omp.notesPerRequest()).toEqual([0, 0, 1]);
  });

  test("a failed run stays failed", async () => {
    const omp = new Omp();
    omp.script.push(uses("write", COPY), new Response("refused", { status: 400 }), says("Note read."));

    expect((await omp.print()).code).toBe(1);
    expect(omp.notesPerRequest()).toEqual([0, 0]);
  });

  const broken = Object.entries({ ...BROKEN_PROGRAMS, hanging: "exec sleep 8" });
  test.each(broken)("with the program %s, the run ends as it would without it", async (_name, script) => {
    const omp = new Omp();
    omp.replaceProgram(script);
    omp.script.push(...copying());

    expect(await omp.print()).toEqual({ code: 0, stdout: "Task done.\n", stderr: "Working...\n" });
    expect(omp.notesPerRequest()).toEqual([0, 0]);
    expect(omp.calls()).toHaveLength(script === null ? 0 : 3);
  });

  test("a program that always has a note cannot keep the agent working", async () => {
    const omp = new Omp();
    omp.replaceProgram(`echo '${HEADLINE}'; echo '1. again'`);
    omp.script.push(says("Task done."), says("Note read."));

    expect((await omp.print()).code).toBe(0);
    expect(omp.notesPerRequest()).toEqual([0, 1]);
  });

  test.each([
    ["continuation", "{ continue: true, additionalContext: 'Go on.' }"],
    ["block", "{ decision: 'block', reason: 'Go on.' }"],
  ])("a note that loses to another extension's %s is told at the next stop", async (_name, reply) => {
    const omp = new Omp();
    const other = `export default (host) => host.on("session_stop", (event) => event.stop_hook_active ? undefined : ${reply});`;
    writeFile(join(omp.project.root, ".omp/extensions/other.ts"), other);
    omp.script.push(uses("write", COPY), says("Task done."), says("Went on."), says("Note read."));

    expect((await omp.print()).stdout).toBe("Note read.\n");
    expect(omp.notesPerRequest()).toEqual([0, 0, 0, 1]);
    expect(JSON.parse(omp.project.run(["log", "--format", "json"]).stdout).entries).toHaveLength(1);
  });

  test("a copy written in a turn that another extension asked for is told", async () => {
    const omp = new Omp();
    const again = "event.stop_hook_active ? undefined : { continue: true, additionalContext: 'Go on.' }";
    const other = `export default (host) => host.on("session_stop", (event) => ${again});`;
    writeFile(join(omp.project.root, ".omp/extensions/other.ts"), other);
    omp.script.push(says("Nothing to do."), ...copying());

    expect((await omp.print()).code).toBe(0);
    expect(omp.notesPerRequest()).toEqual([0, 0, 0, 1]);
  });
});

describe.skipIf(!canIsolate())("a running omp", () => {
  test("new, resumed and branched sessions each have their own baseline, and the person sees the note", async () => {
    const omp = new Omp();
    const rpc = await omp.open();
    omp.script.push(says("Nothing to do."));
    await rpc.prompt();
    const { sessionFile } = await rpc.send("get_state");

    await rpc.send("new_session");
    omp.script.push(...copying());
    await rpc.prompt();

    await rpc.send("switch_session", { sessionPath: sessionFile });
    omp.script.push(says("Still nothing."));
    await rpc.prompt();

    const { messages } = await rpc.send("get_branch_messages");
    await rpc.send("branch", { entryId: messages.at(-1).entryId });
    expect(await rpc.close()).toBe(0);

    expect(omp.notesPerRequest()).toEqual([0, 0, 0, 1, 0]);
    const shown = rpc.events.filter((event) => event.method === "notify").map((event) => event.message);
    expect(shown).toEqual([omp.requests[3].messages.at(-1).content[0].text]);
    expect(callsOf(omp).join(", ").replaceAll(" project", "")).toBe(
      "start A, stop A, end A, start B, stop B, stop B --continued, end B, start A, stop A, end A, start C, end C",
    );
  });

  test("installed for the user, it follows a move to another project before the agent works there", async () => {
    const omp = new Omp();
    rmSync(join(omp.project.root, ".omp"), { recursive: true });
    expect(omp.project.run(["install", "omp"]).code).toBe(0);
    const other = join(omp.project.base, "other");
    cpSync(omp.project.root, other, { recursive: true });
    const rpc = await omp.open();

    await rpc.send("prompt", { message: `/move ${other}` });
    omp.script.push(...copying());
    await rpc.prompt();
    await rpc.close();

    expect(omp.project.read(COPY.path)).not.toBe(COPY.content);
    expect(omp.notesPerRequest()).toEqual([0, 0, 1]);
  });

  test("what an aborted turn wrote is told at the next stop", async () => {
    const omp = new Omp();
    const rpc = await omp.open();
    const asked = Promise.withResolvers();
    const stall = () => new Promise(() => asked.resolve());
    omp.script.push(uses("write", COPY), stall, says("Task done."), says("Note read."));

    await rpc.send("prompt", { message: "Do the task." });
    await asked.promise;
    await rpc.send("abort");
    expect(callsOf(omp)).toEqual(["start A project"]);
    await rpc.prompt();
    await rpc.close();

    expect(omp.notesPerRequest()).toEqual([0, 0, 0, 1]);
  });
});
