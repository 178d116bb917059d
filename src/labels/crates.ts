// Published crates, which Cargo fetches and unpacks.

import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { UserError } from "../base/errors.ts";
import { printable } from "../base/text.ts";

/** Where `NAME@VERSION` is unpacked, if it is. */
export function crateFolder(crate: string): string | undefined {
  const sources = join(cargoHome(), "registry/src");
  if (!existsSync(sources)) return undefined;
  return readdirSync(sources)
    .map((registry) => join(sources, registry, crate.replace("@", "-")))
    .find((folder) => existsSync(join(folder, ".cargo-ok")));
}

/** `cargo info` unpacks a crate, and builds and runs nothing of it. */
export function fetchCrate(crate: string): string {
  if (!Bun.which("cargo")) throw new UserError("cargo is not on PATH: install Rust 1.82 or newer");
  // Away from any project, whose toolchain and settings would apply.
  const done = Bun.spawnSync(["cargo", "info", "--color=never", "--registry=crates-io", crate], {
    cwd: "/",
    env: { ...process.env, CARGO_HOME: cargoHome() },
  });
  const folder = crateFolder(crate);
  if (folder) return folder;
  const cause = done.stderr.toString().match(/^error: (.*)/m)?.[1] ?? "it was not unpacked";
  throw new UserError(printable(`\`cargo info ${crate}\` failed: ${cause}`));
}

function cargoHome(): string {
  return resolve(process.env.CARGO_HOME || join(homedir(), ".cargo"));
}
