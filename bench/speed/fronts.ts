// The other commands and fronts, which are timed on one project.

import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { UserError } from "../../src/base/errors.ts";
import { git } from "../git.ts";
import { type Finished, PLAIN_GIT, type Sample } from "../process.ts";
import type { Lab } from "./lab.ts";
import { PEER_CHECKS, PEER_STARTS, QUERY } from "./peer-timings.ts";
import { edited, type Row, SCAN, type Suite, settled, WITH_WATCHER, WITHOUT_WATCHER } from "./suites.ts";

const BASE = ["check", "--base", "HEAD"];

export const FRONTS: Suite[] = [
  {
    ...WITH_WATCHER,
    rows: [
      hookRow("claude-code", "Stop"),
      hookRow("codex", "Stop"),
      hookRow("claude-code", "SessionStart"),
      hookRow("claude-code", "SessionEnd"),
    ],
  },
  {
    ...WITH_WATCHER,
    async open(lab) {
      lab.precedent(["start"]);
      lab.edit();
      git(lab.tree.root, "add", "--update");
      await lab.settle();
    },
    async close(lab) {
      git(lab.tree.root, "reset", "-q");
      await lab.end();
    },
    rows: [
      watched("base", "`check --base`", (lab) => lab.answer(...BASE)),
      watched("staged", "`check --staged`", (lab) => lab.answer("check", "--staged")),
      watched("allowed", "`check --allowed`", (lab) => lab.precedent(["check", "--allowed"])),
      watched("sarif", "`check --format sarif`", (lab) => lab.precedent(["check", "--format", "sarif"], [1])),
      watched("show", "`show`, a group of the check", (lab) => show(lab, lab.answer("check", "--format", "json"))),
      watched("status", "`status`", (lab) => lab.precedent(["status"])),
      watched("log", "`log`", (lab) => lab.precedent(["log"])),
      watched("mcp-first", "`mcp`, from its start to the first answer", (lab) => mcpCall(lab, true)),
      watched("mcp", "`mcp`, a later call (CPU of the whole run)", (lab) => mcpCall(lab, false)),
      watched("tool", "The find tool of oh-my-pi", (lab) => lab.precedent(["serve-tool", `{"query":"${QUERY}"}`])),
    ],
  },
  {
    ...WITHOUT_WATCHER,
    rows: [
      {
        name: "base-alone",
        title: "`check --base`, no watcher",
        peers: PEER_CHECKS,
        time: (lab) => edited(lab, ...BASE),
      },
      {
        name: "base-cold",
        title: "`check --base`, empty cache",
        peers: PEER_CHECKS,
        time: (lab) => lab.withEmptyState(() => edited(lab, ...BASE)),
      },
      {
        name: "base-second",
        title: "`check --base`, second work tree",
        peers: PEER_CHECKS,
        time: (lab) => lab.inSecondTree(() => edited(lab, ...BASE)),
      },
    ],
  },
  {
    open: (lab) => void [SCAN, ["scan", "--format", "html"]].map((args) => lab.precedent(args)),
    rows: [
      plain("scan-same", "`scan`, nothing changed, no watcher", "scan"),
      plain("scan-html", "`scan --format html`, the same", "scan", "--format", "html"),
      { name: "show-scan", title: "`show`, a group of that scan", time: (lab) => show(lab, lab.precedent(SCAN)) },
      plain("sample", "`sample`", "sample"),
      plain("model", "`model status`", "model", "status"),
      {
        name: "install",
        title: "`install`",
        time: (lab) => ["install", "uninstall"].map((verb) => lab.precedent([verb, "claude-code"]))[0],
      },
    ],
  },
  {
    rows: [
      {
        name: "start-new",
        title: "`start`, project never seen (the watcher's CPU left out)",
        target: 3,
        peers: PEER_STARTS,
        time: (lab) => lab.withEmptyState(() => start(lab)),
      },
      { name: "start-known", title: "`start`, known project (the same)", target: 15, peers: PEER_STARTS, time: start },
    ],
  },
];

function plain(name: string, title: string, ...args: string[]): Row {
  return { name, title, time: (lab) => lab.precedent(args) };
}

function watched(name: string, title: string, time: Row["time"]): Row {
  return { name, title: `${title}, with a watcher`, time: (lab) => lab.withWatcherTime(() => time(lab)) };
}

/** Plays a whole session, and times one of its events. */
function hookRow(harness: string, timed: string): Row {
  const time = async (lab: Lab): Promise<Sample> => {
    const session = crypto.randomUUID();
    const send = (event: string): Finished =>
      lab.precedent(
        ["hook", harness],
        [0],
        JSON.stringify({ hook_event_name: event, session_id: session, cwd: lab.tree.root }),
      );
    const stop = (): Sample => {
      const done = send("Stop");
      lab.requireCopyIn(JSON.parse(done.stdout || "{}").systemMessage ?? "", `hook ${harness}`);
      return done;
    };
    const play = async (event: string): Promise<Sample> => {
      if (event !== timed) return send(event);
      return event === "Stop" ? settled(lab, stop) : lab.withWatcherTime(() => send(event));
    };
    lab.restore();
    const events = ["SessionStart", "Stop", "SessionEnd"];
    const samples = await Array.fromAsync(events, play);
    lab.precedent(["end", "--session", session]);
    return samples[events.indexOf(timed)];
  };
  return { name: `${harness}-${timed}`, title: `\`hook ${harness}\`, ${timed}, with a watcher`, time };
}

function show(lab: Lab, { stdout }: Finished): Sample {
  return lab.precedent(["show", JSON.parse(stdout).groups[0].id]);
}

/** The check that follows at once proves that the baseline was complete when `start` returned. */
async function start(lab: Lab): Promise<Sample> {
  lab.restore();
  const sample = lab.precedent(["start"]);
  edited(lab, "check");
  await lab.end();
  return sample;
}

async function mcpCall(lab: Lab, isFirst: boolean): Promise<Sample> {
  let began = performance.now();
  const env = { ...process.env, ...PLAIN_GIT, ...lab.env };
  const server = Bun.spawn([lab.program, "mcp"], { cwd: lab.tree.root, env, stdin: "pipe" });
  const lines = createInterface({ input: Readable.from(server.stdout) })[Symbol.asyncIterator]();
  const call = async (id: number, method: string, params: unknown): Promise<void> => {
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    await server.stdin.flush();
    const { value = "{}" } = await lines.next();
    const { result } = JSON.parse(value);
    if (!result || result.isError) throw new UserError(`\`mcp\` failed at ${method}: ${value}`);
  };
  await call(1, "initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "bench", version: "1" },
  });
  await call(2, "tools/call", { name: "find", arguments: { query: QUERY } });
  if (!isFirst) {
    began = performance.now();
    await call(3, "tools/call", { name: "find", arguments: { query: "join two paths" } });
  }
  const ms = performance.now() - began;
  await server.stdin.end();
  await server.exited;
  return { ms, cpuMs: Number(server.resourceUsage()?.cpuTime.total) / 1000 };
}
