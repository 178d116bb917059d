// Precedent's table among Codex's MCP servers, in config.toml. Every other byte stays, and so does every comment.

import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import type { FileFormat, Part, Setup } from "./file-format.ts";
import { HARNESS_PATIENCE_MS } from "./find-tool.ts";
import { type Entry, launchOf, NAME_TAKEN, type Owner, ownerOf, SERVER_NAME } from "./server-entry.ts";
import { lineEndOf, splice, withBlankMark } from "./text-edits.ts";

const SERVERS = "mcp_servers";
const SETTINGS = {
  // Codex passes a server only the variables that it is told to, and these say where the watcher is.
  env_vars: ["PRECEDENT_HOME", "XDG_CACHE_HOME"],
  tool_timeout_sec: HARNESS_PATIENCE_MS / 1000,
};

interface Found {
  owner: Owner;
  /** Missing where the user has written the entry inline or with dotted keys. */
  table?: AST.TOMLTable;
  comments: AST.Comment[];
}

export const tomlServers: FileFormat = {
  isOnlyForTool: true,
  partsIn: (text: string): Part[] => ((entryIn(text)?.owner ?? "foreign") === "foreign" ? [] : ["find tool"]),
  withPrecedent(original: string | undefined, { program }: Setup): string {
    let text = original ?? "";
    const launch: Entry = { ...launchOf(program) };
    const found = entryIn(text);
    if (!found) return withTable(text, { ...launch, ...SETTINGS });
    if (found.owner === "foreign") throw new Error(NAME_TAKEN);
    if (found.owner === "rewritten") return text;
    // Last first, so that the places of the others still hold.
    for (const { key, value } of found.table?.body.toReversed() ?? []) {
      const wanted = launch[getStaticTOMLValue(key).join(".")];
      if (wanted === undefined || Bun.deepEquals(getStaticTOMLValue(value), wanted)) continue;
      text = splice(text, ...value.range, written(wanted));
    }
    return text;
  },
  withoutPrecedent(text: string): string | undefined {
    const found = entryIn(text);
    if (found?.owner !== "ours" || !found.table) return text;
    return withoutTable(text, found.table, found.comments) || undefined;
  },
  blank: "",
};

function entryIn(text: string): Found | undefined {
  if (!text.includes(SERVER_NAME)) return undefined;
  const document = parse(text);
  const entry = serversOf(document)?.[SERVER_NAME];
  if (entry === undefined) return undefined;
  const table = document.body[0].body
    .filter((node) => node.type === "TOMLTable")
    .find(({ resolvedKey }) => Bun.deepEquals(resolvedKey, [SERVERS, SERVER_NAME]));
  return { owner: ownerOf(entry, SETTINGS), table, comments: document.comments };
}

function withTable(text: string, entry: Entry): string {
  parse(text);
  const lineEnd = lineEndOf(text);
  const lines = Object.entries(entry).map(([key, value]) => `${key} = ${written(value)}`);
  const table = [`[${SERVERS}.${SERVER_NAME}]`, ...lines].join(lineEnd);
  if (text === "") return table + lineEnd;
  const added = text + lineEnd + (text.endsWith("\n") ? table + lineEnd : lineEnd + table);
  try {
    parse(added);
  } catch {
    throw new Error(
      `\`${SERVERS}\` can take no more entries; write it as [${SERVERS}.NAME] tables, or pass --no-find,`,
    );
  }
  return added;
}

/** Undoes `withTable`, but for the comments that the user has put among its lines. */
function withoutTable(text: string, { range: [start, end], loc }: AST.TOMLTable, comments: AST.Comment[]): string {
  const inside = comments.filter((comment) => comment.range[0] > start && comment.loc.start.line <= loc.end.line);
  const [before, after] = [text.slice(0, start), text.slice(Math.max(end, inside.at(-1)?.range[1] ?? 0))];
  if (inside.length > 0) return before + inside.map(({ range }) => text.slice(...range)).join(lineEndOf(text)) + after;
  const above = before.replace(/(\r?\n){1,2}[ \t]*$/, "");
  const below = after.replace(/^[ \t]+/, "");
  return above === before ? above + below.replace(/^(\r?\n){1,2}/, "") : above + below;
}

function parse(text: string): AST.TOMLProgram {
  try {
    return parseTOML(withBlankMark(text), { tomlVersion: "1.1" });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw new Error(`line ${error.lineNumber} is not valid TOML (${error.message}); repair it`);
  }
}

function serversOf(document: AST.TOMLProgram): Record<string, Entry> | undefined {
  return getStaticTOMLValue(document)[SERVERS] as Record<string, Entry> | undefined;
}

/** JSON's strings and numbers are TOML's too. */
function written(value: unknown): string {
  return Array.isArray(value) ? `[${value.map(written).join(", ")}]` : JSON.stringify(value);
}
