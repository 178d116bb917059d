// The subcommands. Each is loaded only when it runs, so that none slows another's start.

import type { Command } from "./command.ts";

export interface Entry {
  /** Left out for the commands that the program only runs itself. */
  summary?: string;
  load(): Promise<{ command: Command }>;
}

export const COMMANDS: Record<string, Entry> = {
  start: { summary: "Record the code as it is now, and start the watcher", load: () => import("./commands/start.ts") },
  check: { summary: "List the duplicates introduced since then", load: () => import("./commands/check.ts") },
  end: { summary: "Forget a session", load: () => import("./commands/end.ts") },
  find: { summary: "Look for existing code that fits a description", load: () => import("./commands/find.ts") },
  scan: { summary: "List every duplicate in the project, best first", load: () => import("./commands/scan.ts") },
  show: { summary: "Show a group's places side by side", load: () => import("./commands/show.ts") },
  status: { summary: "Show sessions, watcher, files, hooks and errors", load: () => import("./commands/status.ts") },
  log: { summary: "Show what agents were told, and what came of it", load: () => import("./commands/log.ts") },
  install: { summary: "Add Precedent to an agent harness", load: () => import("./commands/install.ts") },
  uninstall: { summary: "Take it out again", load: () => import("./commands/uninstall.ts") },
  hook: { summary: "Answer a harness's event; never fails", load: () => import("./commands/hook.ts") },
  mcp: { summary: "Serve `find` to an agent, over MCP on stdio", load: () => import("./commands/mcp.ts") },
  model: { summary: "Manage the optional filter model", load: () => import("./commands/model.ts") },
  calibrate: { summary: "Set the filter's cut-off from labels", load: () => import("./commands/calibrate.ts") },
  sample: { summary: "Print random pairs for labelling", load: () => import("./commands/sample.ts") },
  label: { summary: "Have an agent label pairs", load: () => import("./commands/label.ts") },
  agreement: { summary: "Measure how far labelling runs agree", load: () => import("./commands/agreement.ts") },
  "serve-watcher": { load: () => import("./commands/serve-watcher.ts") },
  "serve-request": { load: () => import("./commands/serve-request.ts") },
  "serve-tool": { load: () => import("./commands/serve-tool.ts") },
  "serve-scorer": { load: () => import("./commands/serve-scorer.ts") },
};
