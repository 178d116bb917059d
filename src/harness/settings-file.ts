// Precedent's entries in the hook settings of Claude Code and Codex, which share one format.

import type { FileFormat, Part, Setup } from "./file-format.ts";
import {
  hookCommand,
  isInstalledCommand,
  ONLY_JSON,
  runsPrecedent,
  SILENT,
  withoutProgram,
  withProgram,
} from "./hook-command.ts";
import { addAt, BLANK, elements, member, type Node, nodeAt, parse, removeUpwards, replace } from "./json-text.ts";

/** Timeouts are in seconds. The program gives up by itself after 4; Codex allows an end hook 3. */
const EVENTS = [
  { event: "SessionStart", guard: SILENT, timeout: 5 },
  { event: "Stop", guard: ONLY_JSON, timeout: 5 },
  { event: "SessionEnd", guard: SILENT, timeout: 3 },
];

const ALLOWED = ["permissions", "allow"];

/** `permission` is the rule that lets the agent call the tool unasked, where the harness needs one. */
export function settingsFile(harness: string, permission?: string): FileFormat {
  return {
    partsIn: (text: string): Part[] =>
      allCommands(text).some(({ value }) => runsPrecedent(value, harness)) ? ["hooks"] : [],
    withPrecedent(original: string | undefined, { program, hasTool }: Setup): string {
      const text = withHooks(original?.trim() ? original : BLANK, harness, program);
      if (!hasTool) return withoutRule(text, permission) as string;
      return permission === undefined || ruleIn(text, permission) ? text : addAt(text, ALLOWED, permission);
    },
    withoutPrecedent(original: string): string | undefined {
      const text = withoutHooks(original, harness);
      return text && withoutRule(text, permission);
    },
    blank: BLANK,
  };
}

function withHooks(original: string, harness: string, program: string[]): string {
  let text = original;
  for (const { event, guard, timeout } of EVENTS) {
    const groups = nodeAt(text, ["hooks", event], "array");
    const installed = commandsIn(groups).filter(({ value }) => isInstalledCommand(value, harness));
    // Last first, so that the places of the others still hold.
    for (const command of installed.reverse()) {
      text = replace(text, command, withProgram(command.value, harness, program, guard));
    }
    if (installed.length > 0) continue;
    const hook = { type: "command", command: hookCommand(program, harness, guard), timeout };
    text = addAt(text, ["hooks", event], { hooks: [hook] });
  }
  return text;
}

function withoutHooks(text: string, harness: string): string | undefined {
  for (const command of allCommands(text).filter(({ value }) => isInstalledCommand(value, harness))) {
    const rest = withoutProgram(command.value, harness);
    if (rest === command.value) continue;
    // A group goes with its last hook, matcher and all.
    const hook = holderOf(command);
    const doomed = hook.parent?.children?.length === 1 ? holderOf(hook.parent) : hook;
    const edited = rest ? replace(text, command, rest) : removeUpwards(text, doomed);
    return edited && withoutHooks(edited, harness);
  }
  return text;
}

/** Under any event, since the user may have copied ours to another. */
function allCommands(text: string): Node[] {
  const hooks = text.trim() ? member(parse(text), "hooks") : undefined;
  return (hooks?.children ?? []).flatMap((property) => commandsIn(property.children?.[1]));
}

function commandsIn(groups: Node | undefined): Node[] {
  return elements(groups)
    .flatMap((group) => elements(member(group, "hooks")))
    .flatMap((hook) => member(hook, "command") ?? [])
    .filter((command) => command.type === "string");
}

function ruleIn(text: string, permission: string | undefined): Node | undefined {
  if (permission === undefined || !text.includes(permission)) return undefined;
  return elements(nodeAt(text, ALLOWED, "array")).find((rule) => rule.value === permission);
}

function withoutRule(text: string, permission: string | undefined): string | undefined {
  const rule = ruleIn(text, permission);
  return rule ? removeUpwards(text, rule) : text;
}

/** The object in which this is a key's value. */
function holderOf(value: Node): Node {
  return value.parent?.parent as Node;
}
