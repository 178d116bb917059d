// The harnesses that Precedent can be installed in, and where each keeps what we add.

import { statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { extensionFile } from "./extension-file.ts";
import type { FileFormat } from "./file-format.ts";
import { FIND_TOOL } from "./find-tool.ts";
import { jsonServers } from "./json-servers.ts";
import { SERVER_NAME } from "./server-entry.ts";
import { settingsFile } from "./settings-file.ts";
import { tomlServers } from "./toml-servers.ts";

export type Scope = "user" | "project";

export interface HarnessFile {
  format: FileFormat;
  userPath(): string;
  /** Relative to the project's root. */
  projectPath: string;
  /** The harness keeps secrets in the user's file, so a new one is for their eyes only. */
  isPrivate?: boolean;
}

export interface Harness {
  name: string;
  files: HarnessFile[];
  /** What is left for the user to do after an install. */
  nextStep: string;
}

export const HARNESSES: Harness[] = [
  {
    name: "omp",
    files: [
      {
        format: extensionFile,
        userPath: () => join(ompFolder(), "extensions/precedent.ts"),
        projectPath: ".omp/extensions/precedent.ts",
      },
    ],
    nextStep: "It takes effect when oh-my-pi next starts.",
  },
  {
    name: "claude-code",
    files: [
      {
        format: settingsFile("claude-code", `mcp__${SERVER_NAME}__${FIND_TOOL.name}`),
        userPath: () => join(claudeFolder(), "settings.json"),
        projectPath: ".claude/settings.json",
      },
      { format: jsonServers, userPath: claudeStateFile, projectPath: ".mcp.json", isPrivate: true },
    ],
    nextStep: "It takes effect when Claude Code next starts.",
  },
  {
    name: "codex",
    files: [
      {
        format: settingsFile("codex"),
        userPath: () => join(codexFolder(), "hooks.json"),
        projectPath: ".codex/hooks.json",
      },
      {
        format: tomlServers,
        userPath: () => join(codexFolder(), "config.toml"),
        projectPath: ".codex/config.toml",
        isPrivate: true,
      },
    ],
    nextStep: "Codex skips new hooks until you approve them: start it and run /hooks.",
  },
];

/** For one project, given its root, else for all of the user's projects. */
export function pathOf(file: HarnessFile, root?: string): string {
  return root === undefined ? resolve(file.userPath()) : resolve(root, file.projectPath);
}

function claudeFolder(): string {
  return process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
}

/** Claude Code stays with the file of its early versions where it finds one. */
function claudeStateFile(): string {
  const early = join(claudeFolder(), ".config.json");
  if (statSync(early, { throwIfNoEntry: false })?.size) return early;
  return join(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json");
}

function codexFolder(): string {
  return process.env.CODEX_HOME || join(homedir(), ".codex");
}

/** In oh-my-pi's own order: a named profile wins over an explicit folder. */
function ompFolder(): string {
  const { OMP_PROFILE, PI_PROFILE, PI_CONFIG_DIR, PI_CODING_AGENT_DIR } = process.env;
  const top = join(homedir(), PI_CONFIG_DIR || ".omp");
  const profile = (OMP_PROFILE ?? PI_PROFILE)?.trim();
  if (profile && profile !== "default") return join(top, "profiles", profile, "agent");
  return PI_CODING_AGENT_DIR || join(top, "agent");
}
