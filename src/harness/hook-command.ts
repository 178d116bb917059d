// The shell command of a hook: writing it, and telling Precedent's part of it from what the user has added.

import { shellWord } from "../base/text.ts";
import { isProgram } from "./program.ts";

// A program that is missing or broken must go unnoticed: exit code 2 would keep the agent working, any other shows
// an error, and what a start hook prints goes to the model. So the shell lets nothing through but a stop's JSON.
export const SILENT = ">/dev/null 2>&1 || true";
export const ONLY_JSON = "2>/dev/null | grep '^{' || true";

/** In order, with `hook HARNESS` after `program`. That and `guard` are ours, and the rest is the user's. */
interface Pieces {
  before: string;
  program: string;
  /** Arguments that the user has put between ours and the guard. */
  inserted: string;
  guard: string;
  after: string;
}

/** A word as `shellWord` writes it. */
const WORD = String.raw`(?:[\w./:=@+-]+|'[^']*'(?:\\''[^']*')*)`;
/** One or two words, after the start of the text or of a command. */
const LAST_WORDS = new RegExp(String.raw`(?<=^|[\s;&|(])(?<!\\.)(?:(${WORD}) )?(${WORD})$`);
/** Text after which a word is run by the shell itself, and is no argument of a wrapper such as `nice` or `npx`. */
const COMMAND_START = /(^|[;&|(\n])\s*(\w+=\S*\s+)*$/;

export function hookCommand(program: string[], harness: string, guard: string): string {
  return `${program.map(shellWord).join(" ")} hook ${harness} ${guard}`;
}

/** Whether it holds what an install wrote, or is the plain command. A user's own script around that one is theirs. */
export function isInstalledCommand(command: string, harness: string): boolean {
  return piecesOf(command, harness) !== undefined;
}

/** Also where the user has written it in their own way. */
export function runsPrecedent(command: string, harness: string): boolean {
  return isInstalledCommand(command, harness) || new RegExp(`precedent\\S* hook ${harness}\\b`).test(command);
}

export function withProgram(command: string, harness: string, program: string[], guard: string): string {
  const { before, program: old, inserted, guard: kept, after } = piecesOf(command, harness) as Pieces;
  // The user names the program in a way of their own, through a variable or for a wrapper to look up.
  if (!old || !(old.includes("/") || COMMAND_START.test(before))) return command;
  return before + hookCommand(program, harness, inserted + (kept || guard)) + after;
}

/** What is left of it without Precedent: the empty string if all was ours, and all of it if ours was rewritten. */
export function withoutProgram(command: string, harness: string): string {
  const { before, program, inserted, after } = piecesOf(command, harness) as Pieces;
  if (!program || inserted || !COMMAND_START.test(before)) return command;
  if (!(before + after).trim()) return "";
  // Ours always succeeded, and covered a failure before `&&`. That must last, or the user's part could block the agent.
  return `${before.replace(/&&(\s*)$/, "||$1")}true${after}`;
}

function piecesOf(command: string, harness: string): Pieces | undefined {
  const call = ` hook ${harness}`;
  if (command === `precedent${call}`) return { before: "", program: "precedent", inserted: "", guard: "", after: "" };
  const guards = [SILENT, ONLY_JSON].map((guard) => RegExp.escape(guard)).join("|");
  const found = new RegExp(`^(.*?)${call} (.*?)(${guards})(.*)$`, "s").exec(command);
  if (!found) return undefined;
  const [, head, inserted, guard, after] = found;
  const [both, first, last] = LAST_WORDS.exec(head) ?? [""];
  const isFromSource = first !== undefined && isProgram([first, last].map((word) => word.replace(/'$/, "")));
  const program = isFromSource ? both : (last ?? "");
  return { before: head.slice(0, head.length - program.length), program, inserted, guard, after };
}
