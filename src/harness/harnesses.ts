// The harnesses that Precedent can be installed in, and where each keeps what we add.

import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { extensionFile } from "./extension-file.ts";
import type { FileFormat } from "./file-format.ts";
import { settingsFile } from "./settings-file.ts";

export type Scope = "user" | "project";

export interface Harness {
  name: string;
  format: FileFormat;
  /** The harness's own folder, for the user and in a project. */
  userFolder(): string;
  projectFolder: string;
  /** Relative to either folder. */
  file: string;
  /** What is left for the user to do after an install. */
  nextStep: string;
}

export const HARNESSES: Harness[] = [
  {
    name: "omp",
    format: extensionFile,
    userFolder: ompFolder,
    projectFolder: ".omp",
    file: "extensions/precedent.ts",
    nextStep: "It takes effect when oh-my-pi next starts.",
  },
  {
    name: "claude-code",
    format: settingsFile("claude-code"),
    userFolder: () => process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"),
    projectFolder: ".claude",
    file: "settings.json",
    nextStep: "It takes effect when Claude Code next starts.",
  },
  {
    name: "codex",
    format: settingsFile("codex"),
    userFolder: () => process.env.CODEX_HOME || join(homedir(), ".codex"),
    projectFolder: ".codex",
    file: "hooks.json",
    nextStep: "Codex skips new hooks until you approve them: start it and run /hooks.",
  },
];

/** The file for one project, given its root, else the one for all of the user's projects. */
export function fileOf(harness: Harness, root?: string): string {
  return resolve(root === undefined ? harness.userFolder() : join(root, harness.projectFolder), harness.file);
}

/** In oh-my-pi's own order: a named profile wins over an explicit folder. */
function ompFolder(): string {
  const { OMP_PROFILE, PI_PROFILE, PI_CONFIG_DIR, PI_CODING_AGENT_DIR } = process.env;
  const top = join(homedir(), PI_CONFIG_DIR || ".omp");
  const profile = (OMP_PROFILE ?? PI_PROFILE)?.trim();
  if (profile && profile !== "default") return join(top, "profiles", profile, "agent");
  return PI_CODING_AGENT_DIR || join(top, "agent");
}
