// Adding Precedent to a harness and taking it out. Every file's new text is worked out before any file is written.

import { rmSync } from "node:fs";
import { codeOf, messageOf, UserError } from "../base/errors.ts";
import { printable } from "../base/text.ts";
import { forgetEmptyParts, recordEmptyParts, withEmptyParts } from "../store/empty-parts.ts";
import { logError } from "../store/error-log.ts";
import type { Setup } from "./file-format.ts";
import { type Harness, type HarnessFile, pathOf } from "./harnesses.ts";
import { ownProgram, problemWith, SHARED_PROGRAM } from "./program.ts";
import {
  checkWritable,
  createUserFile,
  isLinked,
  leavesProject,
  overwriteUserFile,
  readUserFile,
} from "./user-file.ts";

export interface Report {
  lines: string[];
  /** Why what was installed will not work. */
  problem?: string;
}

/** `undefined` stands for no file. */
interface Change {
  path: string;
  before?: string;
  after?: string;
  /** Of a new file. */
  mode?: number;
  /** For the user. */
  line?: string;
  /** Brings the state in step, once the file is written. */
  remember?(): void;
}

/** For the project at `root`, else for all of the user's projects. */
export function install(harness: Harness, root: string | undefined, hasTool: boolean): Report {
  const setup = { program: root === undefined ? ownProgram() : SHARED_PROGRAM, hasTool };
  const changes = harness.files.map((file) =>
    file.format.isOnlyForTool && !hasTool ? removal(file, root) : addition(file, root, setup),
  );
  const lines = apply(changes);
  if (changes.some(({ before, after }) => before !== after)) lines.push(harness.nextStep);
  if (root === undefined || Bun.which(setup.program[0])) return { lines, problem: problemWith(setup) };
  return { lines: [...lines, "`precedent` is not on your PATH: what was installed does nothing until it is."] };
}

export function uninstall(harness: Harness, root?: string): Report {
  const changes = harness.files.map((file) => removal(file, root));
  const lines = apply(changes);
  return { lines: lines.length > 0 ? lines : [`Precedent is not installed in ${changes[0].path}`] };
}

function addition(file: HarnessFile, root: string | undefined, setup: Setup): Change {
  const path = pathOf(file, root);
  return explainingFailure(path, () => {
    if (root !== undefined && leavesProject(path, root)) {
      throw new Error("a link there leads out of the project; remove the link, or leave out --project,");
    }
    const before = readUserFile(path);
    const after = file.format.withPrecedent(before, setup);
    if (after === before) return { path, line: `Precedent is already installed in ${path}` };
    const line = `${before === undefined ? "Created" : "Updated"} ${path} to run ${setup.program.join(" ")}`;
    const isFirst = !before || file.format.partsIn(before).length === 0;
    const remember = (): void => {
      if (isFirst) recordEmptyParts(path, before, file.format.withoutPrecedent(after));
    };
    return { path, before, after, line, remember, mode: file.isPrivate && root === undefined ? 0o600 : 0o666 };
  });
}

function removal(file: HarnessFile, root: string | undefined): Change {
  const path = pathOf(file, root);
  const { withoutPrecedent, partsIn, blank } = file.format;
  return explainingFailure(path, () => {
    if (root !== undefined && leavesProject(path, root)) {
      return { path, line: `Left ${path} as it is: a link there leads out of the project` };
    }
    const before = readUserFile(path);
    if (!before) return { path };
    const stripped = withoutPrecedent(before);
    const restored = stripped === before ? before : withEmptyParts(path, stripped);
    const after = restored ?? (isLinked(path) ? blank : undefined);
    const left = after ? partsIn(after) : [];
    if (left.length > 0) {
      const line = `${path} still runs Precedent, in text that has been edited: take that out by hand`;
      return { path, before, after, line };
    }
    if (after === before) return { path };
    const line = after === undefined ? `Removed ${path}` : `Removed Precedent from ${path}`;
    return { path, before, after, line, remember: () => forgetEmptyParts(path) };
  });
}

function apply(changes: Change[]): string[] {
  const needed = changes.filter(({ before, after }) => before !== after);
  for (const { path } of needed) explainingFailure(path, () => checkWritable(path));
  for (const { path, before, after, mode = 0o666 } of needed) {
    explainingFailure(path, () => {
      if (after === undefined) rmSync(path);
      else if (before === undefined) createUserFile(path, after, mode);
      else overwriteUserFile(path, after);
    });
  }
  try {
    for (const { remember } of needed) remember?.();
  } catch (error) {
    logError("install", error);
  }
  return changes.flatMap(({ line }) => line ?? []);
}

function explainingFailure<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const advice = codeOf(error) ? "; check the path and its permissions," : "";
    throw new UserError(printable(`left ${path} as it is: ${messageOf(error)}${advice} and try again`));
  }
}
