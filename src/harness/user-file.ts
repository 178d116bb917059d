// Changing a file that belongs to the user: all at once, through any link, and with its mode kept.

import { isUtf8 } from "node:buffer";
import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname } from "node:path";
import { codeOf, messageOf, UserError } from "../base/errors.ts";
import { printable } from "../base/text.ts";
import { writeAtomically } from "../store/atomic.ts";

export type Change = "created" | "updated" | "removed" | "unchanged";

/** `undefined` stands for no file. */
export type Edit = (text: string | undefined) => string | undefined;

/** `blank` is left in place of a file that cannot simply go, because it is a link into the user's dotfiles. */
export function editFile(path: string, edit: Edit, blank?: string): Change {
  try {
    return applyEdit(path, edit, blank);
  } catch (error) {
    const advice = codeOf(error) ? "; check the path and its permissions," : "";
    throw new UserError(printable(`left ${path} as it is: ${messageOf(error)}${advice} and try again`));
  }
}

function applyEdit(path: string, edit: Edit, blank: string | undefined): Change {
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  const before = existsSync(path) ? readText(path) : undefined;
  let after = edit(before);
  if (after === before) return "unchanged";
  if (isLink) after ??= blank;
  if (after === undefined) {
    rmSync(path);
    return "removed";
  }
  if (before === undefined) {
    if (isLink) throw new Error("it is a link to a missing file; repair the link");
    mkdirSync(dirname(path), { recursive: true });
    writeAtomically(path, after, 0o666);
    return "created";
  }
  const target = realpathSync(path);
  // A rename would go through even where the user made the file read-only.
  accessSync(target, constants.W_OK);
  const { mode } = statSync(target);
  writeAtomically(target, after);
  chmodSync(target, mode);
  return "updated";
}

function readText(path: string): string {
  const bytes = readFileSync(path);
  if (!isUtf8(bytes)) throw new Error("it is not UTF-8; save it as that");
  return bytes.toString();
}
