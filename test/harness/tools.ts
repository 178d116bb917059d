// The real harnesses that the tests drive: pinned, and installed outside the checkout, apart from our dependencies.
// Run as a script, this installs those that are missing.

import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { canIsolate } from "./isolation.ts";

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "precedent-tests");
const PLATFORM = `${process.platform}-${process.arch}`;

/** Optional packages are left out, as they are large; each harness's native part is named instead. */
const TOOLS = {
  omp: {
    version: "18.2.3",
    packages: (version) => [`@oh-my-pi/pi-coding-agent@${version}`, `@oh-my-pi/pi-natives-${PLATFORM}@${version}`],
  },
  "claude-code": {
    version: "2.1.358",
    packages: (version) => [`claude@npm:@anthropic-ai/claude-code-${PLATFORM}@${version}`],
  },
  codex: { version: "0.177.4", packages: (version) => [`codex@npm:@openai/codex@${version}-${PLATFORM}`] },
};

/** The tool's node_modules folder, installed first if need be. */
export function modulesOf(name) {
  const { version, packages } = TOOLS[name];
  const folder = join(CACHE, `${name}-${version}`);
  if (!existsSync(folder)) {
    console.error(`Installing ${name} ${version} in ${folder}`);
    const draft = `${folder}.tmp`;
    rmSync(draft, { recursive: true, force: true });
    mkdirSync(draft, { recursive: true });
    writeFileSync(join(draft, "package.json"), "{}");
    const add = [process.execPath, "add", "--exact", "--ignore-scripts", "--omit=optional", ...packages(version)];
    const done = Bun.spawnSync(add, { cwd: draft });
    if (!done.success) throw new Error(`cannot install ${name}: ${done.stderr}`);
    renameSync(draft, folder);
  }
  return join(folder, "node_modules");
}

if (import.meta.main) {
  if (canIsolate()) for (const name of Object.keys(TOOLS)) modulesOf(name);
  else console.error("No network namespaces here: the tests that drive real harnesses will be skipped.");
}
