// Precedent's entry among Claude Code's MCP servers, in .claude.json or .mcp.json.

import { getNodeValue } from "jsonc-parser";
import type { FileFormat, Part, Setup } from "./file-format.ts";
import { HARNESS_PATIENCE_MS } from "./find-tool.ts";
import { addAt, BLANK, member, type Node, nodeAt, removeUpwards, replace } from "./json-text.ts";
import { launchOf, NAME_TAKEN, type Owner, ownerOf, SERVER_NAME } from "./server-entry.ts";

const SERVERS = ["mcpServers"];
/** Without `alwaysLoad`, Claude Code keeps the tool's description from the model until it searches for tools. */
const SETTINGS = { type: "stdio", alwaysLoad: true, timeout: HARNESS_PATIENCE_MS };

export const jsonServers: FileFormat = {
  isOnlyForTool: true,
  partsIn: (text: string): Part[] => ((entryIn(text)?.owner ?? "foreign") === "foreign" ? [] : ["find tool"]),
  withPrecedent(original: string | undefined, { program }: Setup): string {
    let text = original?.trim() ? original : BLANK;
    const launch = launchOf(program);
    const owner = entryIn(text)?.owner;
    if (owner === undefined) return addAt(text, SERVERS, { ...launch, ...SETTINGS }, SERVER_NAME);
    if (owner === "foreign") throw new Error(NAME_TAKEN);
    if (owner === "rewritten") return text;
    for (const [key, value] of Object.entries(launch)) {
      text = replace(text, member(entryIn(text)?.node, key) as Node, value);
    }
    return text;
  },
  withoutPrecedent(text: string): string | undefined {
    const entry = entryIn(text);
    return entry?.owner === "ours" ? removeUpwards(text, entry.node) : text;
  },
  blank: BLANK,
};

function entryIn(text: string): { node: Node; owner: Owner } | undefined {
  const node = text.includes(SERVER_NAME) ? nodeAt(text, [...SERVERS, SERVER_NAME], "object") : undefined;
  return node && { node, owner: ownerOf(getNodeValue(node), SETTINGS) };
}
