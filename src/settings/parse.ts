// Reads the text of precedent.yaml. Every fault becomes one line that says where it is and what to write.

import { closest, distance } from "fastest-levenshtein";
import { type Document, isMap, isNode, parseDocument, visit, type YAMLError } from "yaml";
import { UserError } from "../base/errors.ts";
import { printable } from "../base/text.ts";
import { SETTINGS_SCHEMA } from "./schema.ts";
import { SETTINGS_FILE, type Settings } from "./settings.ts";

interface Fault {
  offset: number;
  message: string;
}

const KEYS = Object.keys(SETTINGS_SCHEMA.shape);
/** What other tools call the same thing, which no spelling distance would find. */
const OTHER_NAMES: Record<string, keyof Settings> = {
  ignore: "exclude",
  skip: "exclude",
  threshold: "min_score",
  similarity: "min_score",
  model: "filter",
};
const NEEDS_QUOTES = 'a pattern that starts with `*` or `!` needs quotes, such as "*.rs"';
/** Text pasted from a web page has them, and no other message would make sense of a line that looks right. */
const NO_BREAK_SPACE = "this line has a no-break space; replace it with a plain one";
const SYNTAX_FIXES: Partial<Record<YAMLError["code"], string>> = {
  BAD_ALIAS: NEEDS_QUOTES,
  TAG_RESOLVE_FAILED: NEEDS_QUOTES,
  DUPLICATE_KEY: "this key is set twice; keep one",
  MULTIPLE_DOCS: "a second document starts here; remove the `---`",
  TAB_AS_INDENT: "a tab indents this line; use spaces",
};

/** Only the keys that the text sets. Throws a UserError for a fault. */
export function parseSettings(saved: string): Partial<Settings> {
  // The parser does not take a lone CR for a line end, so a first comment would swallow the file.
  const text = saved.replace(/\r\n?/g, "\n");
  const document = parseDocument(text, { prettyErrors: false, stringKeys: true });
  const refuse = ({ offset, message }: Fault): never => {
    // An unclosed bracket is noticed only past the last line.
    const line = text.trimEnd().slice(0, offset).split("\n").length;
    const cause = text.split("\n")[line - 1].includes("\u00a0") ? NO_BREAK_SPACE : message;
    throw new UserError(printable(`${SETTINGS_FILE}:${line}: ${cause}`));
  };

  const fault = syntaxFault(document) ?? keyFault(document);
  if (fault) return refuse(fault);

  // A key with nothing after it, such as a list whose entries are all commented out, keeps its default.
  const given = Object.entries(document.toJS() ?? {}).filter(([, value]) => value !== null);
  const result = SETTINGS_SCHEMA.safeParse(Object.fromEntries(given));
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0];
  return refuse({ offset: offsetOf(document.getIn(path, true)), message: `\`${String(path[0])}\` ${message}` });
}

function syntaxFault(document: Document): Fault | undefined {
  let fault: Fault | undefined;
  // To YAML, an unquoted `*.rs` is an alias of an anchor that does not exist.
  visit(document, {
    Alias(_, alias): void {
      if (!alias.resolve(document)) fault ??= { offset: offsetOf(alias), message: NEEDS_QUOTES };
    },
  });
  const [error] = [...document.errors, ...document.warnings];
  if (fault || !error) return fault;
  const message = SYNTAX_FIXES[error.code] ?? `not valid YAML (${error.message}); write each setting as \`key: value\``;
  return { offset: error.pos[0], message };
}

function keyFault(document: Document): Fault | undefined {
  const { contents } = document;
  if (document.toJS() === null) return undefined;
  if (!isMap(contents)) {
    return { offset: offsetOf(contents), message: "write each setting as `key: value`, such as `min_score: 0.6`" };
  }
  const unknown = contents.items.find(({ key }) => !KEYS.includes(String(key)));
  if (!unknown) return undefined;
  const name = String(unknown.key);
  return { offset: offsetOf(unknown.key), message: `unknown key \`${name}\`; ${suggestionFor(name)}` };
}

function suggestionFor(name: string): string {
  const typed = name.toLowerCase();
  const known = [...KEYS, ...Object.keys(OTHER_NAMES)];
  const nearest = closest(typed, known);
  const match =
    distance(typed, nearest) <= Math.ceil(nearest.length / 3) ? nearest : known.find((key) => typed.includes(key));
  // `include` is spelled much like `exclude`, but whoever follows that hint hides the very code they asked for.
  return match && !/^includes?$/.test(typed)
    ? `did you mean \`${OTHER_NAMES[match] ?? match}\`?`
    : `the keys are ${KEYS.join(", ")}`;
}

function offsetOf(node: unknown): number {
  return (isNode(node) && node.range?.[0]) || 0;
}
