// Real Claude Code, as it moves between work trees and beside another stop hook: the note arrives once each time.

import { describe, expect, setDefaultTimeout, test } from "bun:test";
import { join } from "node:path";
import { eventually, watchersOf } from "../support/processes.ts";
import { Agent, cleanUpAgents } from "./agent.ts";
import { claudeCode } from "./claude-code.ts";
import { canIsolate } from "./isolation.ts";
import { COPY, writeFile } from "./sample.ts";

cleanUpAgents();
setDefaultTimeout(120_000);

const { endpoint, says, uses, prepare } = claudeCode;

/** A new work tree has only what is committed, so the hooks are. */
function committedAgent() {
  const agent = new Agent("claude-code", endpoint);
  agent.project.write({ ".gitignore": ".claude/worktrees/\n" }).commit();
  return agent;
}

function newWorkTree(project) {
  const [, folder, branch] = /\n\nworktree (.*)\n.*\nbranch (.*)/.exec(project.git("worktree", "list", "--porcelain"));
  return { folder, branch };
}

async function expectNotes(agent, notes) {
  expect(await agent.run(prepare(agent.project))).toMatchObject({ code: 0, stdout: "Note read.\n" });
  expect(agent.notesPerRequest()).toEqual(notes);
  expect(JSON.stringify(agent.requests.at(-1))).toContain(`1. ${COPY.path}`);
  await eventually("every watcher left", () => watchersOf(agent.project).length === 0);
}

/** Asks for one more turn at the first stop. */
function addStopHook({ home }) {
  const command = `grep -q '"stop_hook_active": *true' || echo '{"decision":"block","reason":"Go on."}'`;
  const settings = { hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } };
  writeFile(join(home, ".claude/settings.json"), JSON.stringify(settings));
}

function copying(folderOf) {
  return () => {
    writeFile(join(folderOf(), COPY.path), COPY.content);
    return says("Task done.");
  };
}

describe.skipIf(!canIsolate())("claude -p", () => {
  test("after EnterWorktree", async () => {
    const agent = committedAgent();
    const copy = copying(() => newWorkTree(agent.project).folder);
    agent.script.push(uses("EnterWorktree", { name: "task" }), copy, says("Note read."));
    await expectNotes(agent, [0, 0, 1]);
  });

  test("after a subagent's work tree is merged", async () => {
    const agent = committedAgent();
    const { project } = agent;
    const task = { description: "Importer", prompt: "Write it.", isolation: "worktree", run_in_background: false };
    const commit = () => {
      const { folder } = newWorkTree(project);
      writeFile(join(folder, COPY.path), COPY.content);
      project.git("-C", folder, "add", COPY.path);
      project.git("-C", folder, "commit", "-qm", "Import");
      return says("Written.");
    };
    const merge = () => {
      project.git("merge", "-q", newWorkTree(project).branch);
      return says("Task done.");
    };
    agent.script.push(uses("Agent", task), commit, merge, says("Note read."));
    await expectNotes(agent, [0, 0, 0, 1]);
  });

  test("in a turn that another stop hook asked for", async () => {
    const agent = committedAgent();
    addStopHook(agent.project);
    agent.script.push(
      says("Nothing to do."),
      copying(() => agent.project.root),
      says("Note read."),
    );
    await expectNotes(agent, [0, 0, 1]);
  });

  test("at the stop where another hook asks for a turn too", async () => {
    const agent = committedAgent();
    addStopHook(agent.project);
    agent.script.push(
      copying(() => agent.project.root),
      says("Note read."),
    );
    await expectNotes(agent, [0, 1]);
    expect(JSON.stringify(agent.requests[1])).toContain("Go on.");
  });
});
