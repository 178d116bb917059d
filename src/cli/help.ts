// The texts of --help, made from what the commands declare.

import { closest, distance } from "fastest-levenshtein";
import { UserError } from "../base/errors.ts";
import { columns } from "../labels/figures.ts";
import type { Command, Option } from "./command.ts";
import { COMMANDS } from "./registry.ts";

export function programHelp(): string {
  const commands = Object.entries(COMMANDS).flatMap(([name, { summary }]) => (summary ? [[name, summary]] : []));
  return `Tells a coding agent where the code that it just wrote already exists.

Usage: precedent COMMAND [-C DIR] [OPTIONS]

${table(commands)}

\`precedent COMMAND --help\` lists a command's options, and \`precedent --version\` prints the version.
`;
}

export function commandHelp(name: string, command: Command, common: Record<string, Option>): string {
  const options = Object.entries({ ...command.options, ...common }).map(([key, { short, value, choices, help }]) => [
    [short && `-${short},`, `--${key}`, choices?.join("|") ?? value].filter(Boolean).join(" "),
    help,
  ]);
  const usage = ["precedent", name, command.operands?.usage, "[OPTIONS]"].filter(Boolean).join(" ");
  return `${COMMANDS[name].summary ?? "For the program's own use"}.\n\nUsage: ${usage}\n\n${table(options)}\n`;
}

export function unknownCommand(name: string): UserError {
  if (name.startsWith("-")) return new UserError(`unknown option \`${name}\`; see \`precedent --help\``);
  const nearest = closest(name, Object.keys(COMMANDS));
  const hint = distance(name, nearest) <= 2 ? `did you mean \`${nearest}\`? See` : "see";
  return new UserError(`unknown command \`${name}\`; ${hint} \`precedent --help\``);
}

function table(rows: string[][]): string {
  return columns(rows)
    .map((line) => `  ${line}`)
    .join("\n");
}
