// What well-known macros do with their arguments. Any other may read a variable's name, so there the spelling counts.

function table(...rows: [number, string][]): Map<string, number> {
  return new Map(rows.flatMap(([position, names]) => names.split(" ").map((name) => [name, position])));
}

/** Takes only expressions and patterns, and no format string. */
const NO_FORMAT = -1;
/** Takes fields, which are named after their variables, and then a format string. */
export const AFTER_FIELDS = -2;

/** Which argument is the format string. */
export const FORMAT_POSITIONS: Map<string, number> = table(
  [0, "format format_args print println eprint eprintln panic unreachable todo unimplemented anyhow bail eyre"],
  [1, "write writeln assert debug_assert ensure"],
  [2, "assert_eq assert_ne debug_assert_eq debug_assert_ne"],
  [NO_FORMAT, "vec matches json params pin join try_join ready"],
  [AFTER_FIELDS, "trace debug info warn error"],
);

const PLACEHOLDER = /\\u\{\w*\}|\\.|\{\{|\{([^{}\\"]*)\}/gs;
const RAW_PLACEHOLDER = /\{\{|\{([^{}"]*)\}/g;
const NAME = /^[A-Za-z_\x80-\xff][\w\x80-\xff]*|[A-Za-z_\x80-\xff][\w\x80-\xff]*(?=\$)/g;

/** Where a format string names a variable or constant: `{name}`, `{:width$}`. */
export function capturesIn(literal: string): { from: number; to: number }[] {
  const captures: { from: number; to: number }[] = [];
  if (!literal.includes("{")) return captures;
  for (const placeholder of literal.matchAll(literal.startsWith("r") ? RAW_PLACEHOLDER : PLACEHOLDER)) {
    for (const name of placeholder[1]?.matchAll(NAME) ?? []) {
      const from = placeholder.index + 1 + name.index;
      captures.push({ from, to: from + name[0].length });
    }
  }
  return captures;
}
