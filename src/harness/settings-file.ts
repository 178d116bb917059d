// Precedent's entries in the hook settings of Claude Code and Codex, which share one format.

import { shellWord } from "../base/text.ts";
import type { FileFormat } from "./file-format.ts";
import { append, elements, member, type Node, parse, remove, replace } from "./json-text.ts";

// A program that is missing or broken must go unnoticed: exit code 2 would keep the agent working, any other shows
// an error, and what a start hook prints goes to the model. So the shell lets nothing through but a stop's JSON.
const SILENT = ">/dev/null 2>&1 || true";
const ONLY_JSON = "2>/dev/null | grep '^{' || true";

/** Timeouts are in seconds. The program gives up by itself after 4; Codex allows an end hook 3. */
const EVENTS = [
  { event: "SessionStart", guard: SILENT, timeout: 5 },
  { event: "Stop", guard: ONLY_JSON, timeout: 5 },
  { event: "SessionEnd", guard: SILENT, timeout: 3 },
];

const BLANK = "{}\n";

export function settingsFile(harness: string): FileFormat {
  return {
    holdsPrecedent: (text: string): boolean => firstCommand(text, harness) !== undefined,
    withPrecedent: (text: string | undefined, program: string[]): string => withHooks(text, harness, program),
    withoutPrecedent: (text: string): string | undefined => withoutHooks(text, harness),
    blank: BLANK,
  };
}

function withHooks(original: string | undefined, harness: string, program: string[]): string {
  let text = original?.trim() ? original : BLANK;
  for (const { event, guard, timeout } of EVENTS) {
    const command = `${program.map(shellWord).join(" ")} hook ${harness} ${guard}`;
    const group = { hooks: [{ type: "command", command, timeout }] };
    const root = parse(text);
    const hooks = member(root, "hooks");
    const groups = member(hooks, event);
    expectType(root, "object", "its top level");
    expectType(hooks, "object", '"hooks"');
    expectType(groups, "array", `"hooks.${event}"`);

    const [installed] = ourCommands(groups, harness);
    if (installed) text = installed.value === command ? text : replace(text, installed, command);
    else if (groups) text = append(text, groups, group);
    else if (hooks) text = append(text, hooks, [group], event);
    else text = append(text, root, { [event]: [group] }, "hooks");
  }
  return text;
}

function withoutHooks(original: string, harness: string): string | undefined {
  let text = original;
  for (let command = firstCommand(text, harness); command; command = firstCommand(text, harness)) {
    // From the hook, climb through whatever holds nothing else. A group goes with its last hook, matcher and all.
    const hook = holderOf(command);
    let doomed = hook.parent?.children?.length === 1 ? holderOf(hook.parent) : hook;
    while (doomed.parent && (doomed.parent.type === "property" || doomed.parent.children?.length === 1)) {
      doomed = doomed.parent;
    }
    if (!doomed.parent) return undefined;
    text = remove(text, doomed);
  }
  return text;
}

function firstCommand(text: string, harness: string): Node | undefined {
  if (!text.trim()) return undefined;
  const hooks = member(parse(text), "hooks");
  return EVENTS.flatMap(({ event }) => ourCommands(member(hooks, event), harness))[0];
}

/** What an install wrote, wherever the program was then, or the plain command. A user's own script around it is theirs. */
function ourCommands(groups: Node | undefined, harness: string): Node[] {
  const isOurs = (command: string): boolean =>
    command === `precedent hook ${harness}` ||
    [SILENT, ONLY_JSON].some((guard) => command.endsWith(` hook ${harness} ${guard}`));
  return elements(groups)
    .flatMap((group) => elements(member(group, "hooks")))
    .flatMap((hook) => member(hook, "command") ?? [])
    .filter((command) => isOurs(String(command.value)));
}

/** The object in which this is a key's value. */
function holderOf(value: Node): Node {
  return value.parent?.parent as Node;
}

function expectType(node: Node | undefined, type: "object" | "array", name: string): void {
  if (node && node.type !== type) throw new Error(`${name} is not an ${type}; repair it`);
}
