// Driving oh-my-pi: its settings, its model's wire format, and its print and RPC modes.

import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { Agent, eventStream } from "./agent.ts";
import { MODEL_URL } from "./isolation.ts";
import { writeFile } from "./sample.ts";
import { modulesOf } from "./tools.ts";

export function says(text) {
  return completion({ content: text }, "stop");
}

export function uses(name, input) {
  const call = { index: 0, id: crypto.randomUUID(), type: "function" };
  return completion({ tool_calls: [{ ...call, function: { name, arguments: JSON.stringify(input) } }] }, "tool_calls");
}

function completion(delta, reason) {
  return eventStream([
    { choices: [{ index: 0, delta: { role: "assistant", ...delta } }] },
    { choices: [{ index: 0, delta: {}, finish_reason: reason }] },
    "[DONE]",
  ]);
}

let providers = null;

/** Left enabled, these would have oh-my-pi look for model servers and fetch a catalogue. */
function builtInProviders() {
  const list = `
    import { getBundledProviders } from "@oh-my-pi/pi-catalog/models";
    import { MODELS_DEV_CATALOG_PROVIDER_IDS, PROVIDER_DESCRIPTORS } from "@oh-my-pi/pi-catalog/provider-models";
    const described = PROVIDER_DESCRIPTORS.map((provider) => provider.providerId);
    console.log(JSON.stringify([...getBundledProviders(), ...MODELS_DEV_CATALOG_PROVIDER_IDS, ...described]));`;
  const unlisted = ["ollama", "llama.cpp", "lm-studio", "google-antigravity", "google-gemini-cli", "openai-codex"];
  providers ??= JSON.parse(Bun.spawnSync([process.execPath, "-e", list], { cwd: join(modulesOf("omp"), "..") }).stdout);
  return [...new Set([...providers, ...unlisted])];
}

export class Omp extends Agent {
  constructor() {
    super("omp", "/v1/chat/completions");
    const folder = join(this.project.home, ".omp/agent");
    const models = [{ id: "m", contextWindow: 128000, maxTokens: 4096 }];
    const mock = { baseUrl: `${MODEL_URL}/v1`, api: "openai-completions", auth: "none", models };
    writeFile(join(folder, "models.yml"), JSON.stringify({ providers: { mock } }));
    const config = {
      startup: { checkUpdate: false, setupWizard: false },
      dev: { autoqa: false },
      retry: { enabled: false },
      async: { enabled: false },
      marketplace: { autoUpdate: "off" },
      power: { sleepPrevention: "off" },
      completion: { notify: "off" },
      disabledProviders: builtInProviders(),
    };
    writeFile(join(folder, "config.yml"), JSON.stringify(config));
  }

  print(...flags) {
    return this.run(commandLine([...flags, "-p", "Do the task."]));
  }

  /** Starts it as an editor would, to be given one command after another. */
  async open() {
    const session = new Rpc(this.spawn(commandLine(["--mode", "rpc"]), "pipe"));
    await session.until((event) => event.type === "ready");
    return session;
  }
}

function commandLine(flags) {
  const omp = join(modulesOf("omp"), "@oh-my-pi/pi-coding-agent/dist/cli.js");
  return [process.execPath, omp, "--model", "mock/m", "--no-title", "--no-lsp", "--no-skills", "--no-rules", ...flags];
}

class Rpc {
  events = [];
  #child;
  #lines;

  constructor(child) {
    this.#child = child;
    this.#lines = createInterface({ input: Readable.fromWeb(child.stdout) })[Symbol.asyncIterator]();
  }

  async until(matches) {
    for (;;) {
      const line = await this.#lines.next();
      if (line.done) throw new Error(`oh-my-pi left: ${await this.#child.stderr.text()}`);
      this.events.push(JSON.parse(line.value));
      if (matches(this.events.at(-1))) return this.events.at(-1);
    }
  }

  async send(type, fields = {}) {
    this.#child.stdin.write(`${JSON.stringify({ type, ...fields })}\n`);
    this.#child.stdin.flush();
    const response = await this.until((event) => event.type === "response" && event.command === type);
    if (!response.success) throw new Error(`${type}: ${response.error}`);
    return response.data;
  }

  /** Returns when the agent has stopped for good. */
  async prompt() {
    await this.send("prompt", { message: "Do the task." });
    await this.until((event) => event.type === "agent_end" && event.isTerminal);
  }

  async close() {
    this.#child.stdin.end();
    while (!(await this.#lines.next()).done);
    return this.#child.exited;
  }
}
