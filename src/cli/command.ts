// What a subcommand declares, and what it is given.

export interface Option {
  /** The placeholder of its value, such as `ID`. A switch has none. */
  value?: string;
  choices?: readonly string[];
  short?: string;
  help: string;
}

export interface Invocation {
  /** Absolute: where `-C` points, else the current folder. */
  folder: string;
  operands: string[];
  /** The value of an option, already checked against its choices. */
  text(name: string): string | undefined;
  /** Whether a switch is on. Names are as typed, such as `no-watch`. */
  has(name: string): boolean;
}

export interface Outcome {
  output?: string;
  /** 0 if left out. */
  code?: number;
}

export interface Command {
  /** `usage` follows the command's name in the help, such as `PAIRS LABELS`. Left out, it takes none. */
  operands?: { usage: string; min: number; max: number };
  /** Every command also takes `-C` and `--help`. */
  options: Record<string, Option>;
  /** Throws a UserError for exit 2. */
  run(invocation: Invocation): Promise<Outcome>;
  /** Takes the place of exit 2, wrong arguments included. */
  onError?(error: unknown): Promise<Outcome>;
}
