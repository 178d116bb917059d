// `precedent mcp`: serves the find tool over MCP on stdio, until the harness closes it.

import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";
import { SELF, VERSION } from "../../base/build.ts";
import { FIND_TOOL, INSTRUCTIONS } from "../../harness/find-tool.ts";
import { SERVER_NAME } from "../../harness/server-entry.ts";
import { ToolProcess } from "../../harness/tool-process.ts";
import type { Command, Invocation, Outcome } from "../command.ts";

export const command: Command = {
  options: {},
  async run({ folder }: Invocation): Promise<Outcome> {
    const searcher = new ToolProcess([...SELF, "serve-tool", "-C", folder]);
    serveStdio(() => serverFor(searcher));
    await new Promise((leave) => {
      for (const event of ["end", "close"]) process.stdin.on(event, leave);
      for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, leave);
    });
    searcher.stop();
    return {};
  },
};

function serverFor(searcher: ToolProcess): McpServer {
  const server = new McpServer({ name: SERVER_NAME, version: VERSION }, { instructions: INSTRUCTIONS });
  const { name, title, description, query, from } = FIND_TOOL;
  const inputSchema = z.object({ query: z.string().describe(query), from: z.string().optional().describe(from) });
  const annotations = { readOnlyHint: true, openWorldHint: false };
  server.registerTool(name, { title, description, inputSchema, annotations }, async (question) => {
    const { text, isError } = await searcher.ask(question);
    return { content: [{ type: "text", text }], isError };
  });
  return server;
}
