// Real Claude Code and Codex, with the installed hooks and the compiled program.

import { describe, expect, setDefaultTimeout, test } from "bun:test";
import { join } from "node:path";
import { Agent, cleanUpAgents, eventStream, usage } from "./agent.ts";
import { claudeCode } from "./claude-code.ts";
import { canIsolate, MODEL_URL } from "./isolation.ts";
import { ANSWER, BROKEN_PROGRAMS, COPY, QUESTION, writeFile } from "./sample.ts";
import { modulesOf } from "./tools.ts";

cleanUpAgents();
setDefaultTimeout(120_000);

function codexResponse(item) {
  return eventStream([
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id: crypto.randomUUID(), usage } },
  ]);
}

const codex = {
  endpoint: "/v1/responses",
  says: (text) => codexResponse({ type: "message", role: "assistant", content: [{ type: "output_text", text }] }),
  finds: (question) =>
    codexResponse({
      type: "function_call",
      call_id: "find",
      namespace: "mcp__precedent",
      name: "find",
      arguments: JSON.stringify(question),
    }),
  prepare({ home, root }) {
    const config = `
      model = "m"
      model_provider = "mock"
      check_for_update_on_startup = false
      analytics.enabled = false
      features.plugins = false
      model_providers.mock = { name = "mock", base_url = "${MODEL_URL}/v1", wire_api = "responses" }
      projects."${root}".trust_level = "trusted"`;
    writeFile(join(home, ".codex/config.toml"), config);
    const [program] = new Bun.Glob("codex/vendor/*/bin/codex").scanSync({ cwd: modulesOf("codex"), absolute: true });
    // Codex's own switch for automation: nobody is there to approve the hooks, which this test has just installed.
    return [program, "exec", "--dangerously-bypass-hook-trust", "Do the task."];
  },
};

describe.skipIf(!canIsolate()).each([
  ["claude-code", claudeCode],
  ["codex", codex],
])("%s", (name, { endpoint, says, finds, prepare }) => {
  function copyingAgent() {
    const agent = new Agent(name, endpoint);
    const copy = () => {
      agent.project.write({ [COPY.path]: COPY.content });
      return says("Task done.");
    };
    agent.script.push(copy, says("Note read."));
    return agent;
  }

  test("the agent that writes a copy gets the note once, and the turn ends", async () => {
    const agent = copyingAgent();

    expect(await agent.run(prepare(agent.project))).toMatchObject({ code: 0, stdout: "Note read.\n" });
    expect(agent.notesPerRequest()).toEqual([0, 1]);
    expect(JSON.stringify(agent.requests[1])).toContain("crate::catalog::parse_isbn");
    // The start, two stops and the end.
    expect(agent.calls()).toEqual(Array(4).fill(`hook ${name}`));
  });

  test.each(["project", "user"])("installed for the %s, the find tool's answer reaches the model", async (scope) => {
    const agent = new Agent(name, endpoint);
    const command = prepare(agent.project);
    if (scope === "user") {
      agent.project.run(["uninstall", name, "--project"]);
      expect(agent.project.run(["install", name]).code).toBe(0);
    }
    agent.script.push(finds(QUESTION), says("Task done."));

    expect(await agent.run(command)).toMatchObject({ code: 0, stdout: "Task done.\n" });
    const [first, second] = agent.requests.map((request) => JSON.stringify(request));
    expect(JSON.stringify(agent.requests[0].tools)).toContain("a draft signature");
    expect(first).toContain("Precedent indexes this project's code");
    expect(first).not.toContain(ANSWER);
    expect(second).toContain(ANSWER);
  });

  test.each(Object.entries(BROKEN_PROGRAMS))("with the program %s, the run goes on unaware", async (_name, script) => {
    const agent = copyingAgent();
    agent.replaceProgram(script);
    const { code, stdout, stderr } = await agent.run(prepare(agent.project));

    expect({ code, stdout }).toEqual({ code: 0, stdout: "Task done.\n" });
    expect(stderr).not.toMatch(/failed|blocked/i);
    expect(agent.notesPerRequest()).toEqual([0]);
    expect(JSON.stringify(agent.requests)).not.toContain("Segmentation");
    expect(agent.calls()).toHaveLength(script === null ? 0 : 3);
  });
});
