// Adding Precedent to a harness and taking it out. Both return what to tell the user.

import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { SELF } from "../base/build.ts";
import { printable } from "../base/text.ts";
import { fileOf, type Harness } from "./harnesses.ts";
import { editFile } from "./user-file.ts";

/** For the project at `root`, else for all of the user's projects. */
export function install(harness: Harness, root?: string): string[] {
  const path = fileOf(harness, root);
  const onPath = Bun.which("precedent");
  // A project's file is shared with people who keep the program elsewhere, or do not have it.
  const program = root === undefined ? ownCommand(onPath) : ["precedent"];
  const change = editFile(path, (text) => harness.format.withPrecedent(text, program));
  const lines =
    change === "unchanged"
      ? [`Precedent is already installed in ${path}`]
      : [`${change === "created" ? "Created" : "Updated"} ${path} to run ${program.join(" ")}`, harness.nextStep];
  if (root !== undefined && !onPath) lines.push("`precedent` is not on your PATH: the hooks do nothing until it is.");
  return lines.map(printable);
}

export function uninstall(harness: Harness, root?: string): string[] {
  const path = fileOf(harness, root);
  const { withoutPrecedent, blank } = harness.format;
  const change = editFile(path, (text) => text && withoutPrecedent(text), blank);
  if (change === "unchanged") return [printable(`Precedent is not installed in ${path}`)];
  return [printable(change === "removed" ? `Removed ${path}` : `Removed Precedent's hooks from ${path}`)];
}

/**
 * Absolute, because a harness started from a desktop may have another PATH. A link on the PATH is preferred to its
 * target, which a package manager moves with each upgrade.
 */
function ownCommand(onPath: string | null): string[] {
  return onPath && realpathSync(onPath) === process.execPath ? [resolve(onPath)] : SELF;
}
