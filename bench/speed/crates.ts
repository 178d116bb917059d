// The published crates that the speed benchmark runs on.

import { existsSync, readFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "../../src/base/errors.ts";
import { run } from "../process.ts";
import type { Files } from "../tree.ts";

/** Precedent was profiled and tuned on these, or on their repositories, so they are not timed. */
const TUNED_ON = [
  ...["agent-browser@0.19.0", "all-smi@0.22.0", "clash@0.7.2", "cranpose@0.18.0", "crosslink@0.9.0-beta.1"],
  ...["ortho_config@0.10.0", "stax@0.118.1", "zeptoclaw@0.9.2"],
];
const NOT_TUNED_ON = [
  ...["codanna@0.16.0", "ralph-cli@2.10.1", "tower-mcp@0.25.0", "vibesql-executor@0.2.0", "wireframe@0.3.0"],
  "yoyo-agent@0.3.0",
];

/** Those that labels are drawn from. */
export const CRATES: string[] = [...TUNED_ON, ...NOT_TUNED_ON].sort();

/** Ten times the lines of yoyo-agent. */
export const TIMED_CRATES: string[] = [
  ...NOT_TUNED_ON,
  ...["cargo@0.98.0", "datafusion-physical-plan@56.1.0", "jj-lib@0.45.1", "lance@14.0.2", "nu-command@0.115.1"],
  "tantivy@0.27.0",
];

/** Only Rust and manifests, so that no peer spends time on other languages. Several crates get a folder each. */
export function filesOfCrates(crates: string[]): Files {
  const files: Files = new Map();
  for (const crate of crates) {
    const folder = crateFolder(crate);
    const prefix = crates.length > 1 ? `${crate.split("@")[0]}/` : "";
    for (const path of [...new Bun.Glob("**/{*.rs,Cargo.toml}").scanSync(folder)].sort()) {
      files.set(prefix + path, readFileSync(join(folder, path), "utf8"));
    }
  }
  return files;
}

function crateFolder(crate: string): string {
  if (!/^\w[\w-]*@\d+\.\d+\.\d+[\w.+-]*$/.test(crate)) {
    throw new UserError(`"${crate}" is not NAME@VERSION: write it like stax@0.118.1`);
  }
  if (!unpacked(crate)) run(["cargo", "info", crate], { cwd: tmpdir() });
  const folder = unpacked(crate);
  if (!folder) throw new UserError(`\`cargo info ${crate}\` unpacked nothing: check the name's exact spelling`);
  return folder;
}

function unpacked(crate: string): string | undefined {
  const cwd = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry/src");
  if (!existsSync(cwd)) return undefined;
  const [folder] = new Bun.Glob(`*/${crate.replace("@", "-")}`).scanSync({ cwd, absolute: true, onlyFiles: false });
  return folder;
}
