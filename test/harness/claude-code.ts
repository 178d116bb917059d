// Real Claude Code: its command line, and its model's answers.

import { join } from "node:path";
import { eventStream, usage } from "./agent.ts";
import { MODEL_URL } from "./isolation.ts";
import { writeFile } from "./sample.ts";
import { modulesOf } from "./tools.ts";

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

function uses(name, input) {
  const block = { type: "tool_use", id: `toolu_${crypto.randomUUID()}`, name, input: {} };
  return claudeMessage(block, { type: "input_json_delta", partial_json: JSON.stringify(input) }, "tool_use");
}

export const claudeCode = {
  endpoint: "/v1/messages",
  says: (text) => claudeMessage({ type: "text", text: "" }, { type: "text_delta", text }, "end_turn"),
  uses,
  finds: (question) => uses("mcp__precedent__find", question),
  prepare({ env, home, root }) {
    // As after its question on first use. Until then it ignores the project's permission for the tool.
    writeFile(join(home, ".claude.json"), JSON.stringify({ projects: { [root]: { hasTrustDialogAccepted: true } } }));
    const offline = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" };
    Object.assign(env, offline, { ANTHROPIC_BASE_URL: MODEL_URL, ANTHROPIC_API_KEY: "mock" });
    return [join(modulesOf("claude-code"), "claude/claude"), "-p", "Do the task."];
  },
};
