// Splits a command line into options and operands, as `parseArgs` of node:util does when it is not strict. Loading that
// takes a sixth of the time of a command that the watcher answers.

import type { Option } from "./command.ts";

export interface GivenOption {
  name: string;
  /** As it was written, without its value. */
  rawName: string;
  value: string | undefined;
  /** The value is part of the same argument. */
  isInline: boolean;
}

export function splitArguments(
  args: string[],
  declared: Record<string, Option>,
): { options: GivenOption[]; operands: string[] } {
  const options: GivenOption[] = [];
  const operands: string[] = [];
  const rest = [...args];
  const takesValue = (name: string): boolean => Object.hasOwn(declared, name) && Boolean(declared[name].value);
  const add = (name: string, rawName: string, inline: string | undefined): void => {
    const value = inline ?? (takesValue(name) ? rest.shift() : undefined);
    options.push({ name, rawName, value, isInline: inline !== undefined });
  };
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (arg === "--") operands.push(...rest.splice(0));
    else if (arg.startsWith("--")) {
      const equals = arg.indexOf("=", 3);
      const rawName = equals < 0 ? arg : arg.slice(0, equals);
      add(rawName.slice(2), rawName, equals < 0 ? undefined : arg.slice(equals + 1));
    } else if (arg.startsWith("-") && arg !== "-") {
      const name = Object.keys(declared).find((key) => declared[key].short === arg[1]) ?? arg[1];
      const tail = arg.slice(2);
      add(name, arg.slice(0, 2), takesValue(name) && tail ? tail : undefined);
      if (tail && !takesValue(name)) rest.unshift(`-${tail}`);
    } else operands.push(arg);
  }
  return { options, operands };
}
