// Reads the command line.

import { resolve } from "node:path";
import { VERSION } from "../base/build.ts";
import { UserError } from "../base/errors.ts";
import { splitArguments } from "./arguments.ts";
import type { Command, Invocation, Option, Outcome } from "./command.ts";
import { COMMANDS } from "./registry.ts";

export const COMMON_OPTIONS: Record<string, Option> = {
  directory: { short: "C", value: "DIR", help: "Run as if started in that folder" },
  help: { short: "h", help: "Show this help" },
};

export async function runCommand(args: string[]): Promise<Outcome> {
  // As with git, -C may come before the command.
  const at = args[0] === "-C" ? 2 : 0;
  const name = args[at];
  if (name === "--version" || name === "-V") return { output: `precedent ${VERSION}\n` };
  if (name === "help" && args.length > at + 1) return runCommand([args[at + 1], "--help"]);
  if (name === undefined || name === "--help" || name === "-h" || name === "help") {
    return { output: (await import("./help.ts")).programHelp() };
  }
  if (!Object.hasOwn(COMMANDS, name)) throw (await import("./help.ts")).unknownCommand(name);
  const { command } = await COMMANDS[name].load();
  try {
    const invocation = invocationOf(name, command, args.toSpliced(at, 1));
    if (invocation.has("help"))
      return { output: (await import("./help.ts")).commandHelp(name, command, COMMON_OPTIONS) };
    return await command.run(invocation);
  } catch (error) {
    if (command.onError) return command.onError(error);
    throw error;
  }
}

function invocationOf(name: string, command: Command, args: string[]): Invocation {
  const declared = { ...command.options, ...COMMON_OPTIONS };
  const refuse = (problem: string): never => {
    throw new UserError(`${problem}; see \`precedent ${name} --help\``);
  };
  const { options, operands: positionals } = splitArguments(args, declared);
  const values = Object.fromEntries(options.map(({ name, value }) => [name, value ?? true]));
  for (const token of options) {
    if (!Object.hasOwn(declared, token.name)) refuse(`unknown option \`${token.rawName}\``);
    const { value, choices } = declared[token.name];
    const isMissing = !token.value || (!token.isInline && token.value.startsWith("--"));
    if (value && isMissing) refuse(`\`${token.rawName}\` needs a value (${choices?.join(", ") ?? value})`);
    if (!value && token.value !== undefined) refuse(`\`${token.rawName}\` takes no value`);
    if (choices && !choices.includes(token.value ?? ""))
      refuse(`\`${token.rawName}\` is one of ${choices.join(", ")}, not \`${token.value}\``);
  }
  const { usage, min, max } = command.operands ?? { usage: "", min: 0, max: 0 };
  if (!values.help && positionals.length < min) refuse(`\`${name}\` needs ${usage}`);
  if (!values.help && positionals.length > max) refuse(`unexpected argument \`${positionals[max]}\``);
  const text = (key: string): string | undefined => values[key] as string | undefined;
  return {
    // Asked for late, since a hook may run in a folder that has been deleted, and be told another.
    get folder() {
      return resolve(text("directory") ?? ".");
    },
    operands: positionals,
    text,
    has: (key) => values[key] === true,
  };
}
