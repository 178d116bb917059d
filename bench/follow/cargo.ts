// Builds and tests a scratch copy of a published crate.

import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** What a crate's build and tests give. */
export interface Verdict {
  /** Of `cargo check` on the library, binaries, examples and tests. Empty if it passes. */
  errors: string;
  passed: Set<string>;
}

const TARGETS = ["--lib", "--bins", "--tests", "--examples"];
const TEST_LIMIT_MS = 15 * 60 * 1000;

/** Without its benchmarks, whose framework takes longer to build than most crates. */
export function copyCrate(from: string, to: string): void {
  cpSync(from, to, { recursive: true });
  rmSync(join(to, "benches"), { recursive: true, force: true });
  const sections = readFileSync(join(to, "Cargo.toml"), "utf8").split(/^(?=\[)/m);
  const kept = sections.filter((section) => !/^\[(\[bench\]|.*dev-dependencies\.(criterion|divan))\]/.test(section));
  writeFileSync(join(to, "Cargo.toml"), kept.join(""));
}

export function checkErrors(root: string): string {
  const { exitCode, stderr } = cargo(root, ["check", "--keep-going", "--message-format=short", ...TARGETS]);
  return exitCode === 0
    ? ""
    : (stderr
        .toString()
        .match(/^.*\berror\b.*$/gm)
        ?.join("\n") ?? `exit code ${exitCode}`);
}

export function verdictOn(root: string): Verdict {
  const errors = checkErrors(root);
  if (errors !== "") return { errors, passed: new Set() };
  const { stdout } = cargo(root, ["test", "--no-fail-fast", "--lib", "--bins", "--tests"]);
  // Two test programs can have tests of one name, so each name is counted.
  const names = Map.groupBy(stdout.toString().match(/^test .* \.\.\. ok$/gm) ?? [], (line) => line);
  return { errors, passed: new Set([...names].flatMap(([line, all]) => all.map((_, index) => `${line} ${index}`))) };
}

function cargo(cwd: string, words: string[]): Bun.ReadableSyncSubprocess {
  const env = {
    ...process.env,
    // Following advice can leave an import unused, which some crates make an error.
    RUSTFLAGS: "--cap-lints=warn",
    CARGO_PROFILE_DEV_DEBUG: "0",
    CARGO_PROFILE_TEST_DEBUG: "0",
    CARGO_TARGET_DIR: process.env.CARGO_TARGET_DIR ?? join(cwd, "../target"),
  };
  return Bun.spawnSync(["cargo", ...words], { cwd, env, timeout: TEST_LIMIT_MS });
}
