// Real Claude Code and Codex, with the installed hooks and the compiled program.

import { describe, expect, setDefaultTimeout, test } from "bun:test";
import { join } from "node:path";
import { Agent, cleanUpAgents, eventStream } from "./agent.ts";
import { canIsolate, MODEL_URL } from "./isolation.ts";
import { ANSWER, BROKEN_PROGRAMS, COPY, QUESTION, writeFile } from "./sample.ts";
import { modulesOf } from "./tools.ts";

cleanUpAgents();
setDefaultTimeout(120_000);

const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };

function claudeMessage(block, delta, reason) {
  return eventStream([
    { type: "message_start", message: { id: crypto.randomUUID(), role: "assistant", content: [], usage } },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: reason }, usage },
    { type: "message_stop" },
  ]);
}

function codexResponse(item) {
  return eventStream([
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id: crypto.randomUUID(), usage } },
  ]);
}

const claudeCode = {
  endpoint: "/v1/messages",
  says: (text) => claudeMessage({ type: "text", text: "" }, { type: "text_delta", text }, "end_turn"),
  finds: (question) =>
    claudeMessage(
      { type: "tool_use", id: "toolu_find", name: "mcp__precedent__find", input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(question) },
      "tool_use",
    ),
  prepare({ env, home, root }) {
    // As after its question on first use. Until then it ignores the project's permission for the tool.
    writeFile(join(home, ".claude.json"), JSON.stringify({ projects: { [root]: { hasTrustDialogAccepted: true } } }));
    const offline = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" };
    Object.assign(env, offline, { ANTHROPIC_BASE_URL: MODEL_URL, ANTHROPIC_API_KEY: "mock" });
    return [join(modulesOf("claude-code"), "claude/claude"), "-p", "Do the task."];
  },
};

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
