// The oh-my-pi extension as a file to install. Its last line is a checksum, which shows whether the user has edited it.

import { parseJson } from "../base/json.ts";
import type { FileFormat, Part, Setup } from "./file-format.ts";
import { FIND_TOOL } from "./find-tool.ts";
import embedded from "./omp-extension.ts" with { type: "text" };
import { isProgram } from "./program.ts";

// The type checker sees the module; the import attribute makes it the module's text.
const SOURCE = embedded as unknown as string;
const FIRST_LINE = "// Precedent's extension for oh-my-pi.";
const PROGRAM = /(?<=^const PROGRAM: string\[\] = ).*(?=;$)/m;
const TOOLS = /(?<=^const TOOLS: Tool\[\] = ).*(?=;$)/m;
/** Of the one release that wrote no checksum, with `["precedent"]` as its program. */
const FIRST_RELEASE_SHA256 = "45c11f6ba7a4aa428236c8776f1dbd2999ee506e823f0193bbee16ea2702b086";

export const extensionFile: FileFormat = {
  partsIn(text: string): Part[] {
    if (!text.includes(FIRST_LINE)) return [];
    return (TOOLS.exec(text)?.[0] ?? "[]") === "[]" ? ["hooks"] : ["hooks", "find tool"];
  },
  withPrecedent(text: string | undefined, { program, hasTool }: Setup): string {
    if (text !== undefined && !isUnedited(text)) {
      throw new Error(
        `${text.includes(FIRST_LINE) ? "it has been edited" : "Precedent did not write it"}; move it away`,
      );
    }
    const tools = JSON.stringify(hasTool ? [FIND_TOOL] : []);
    const fresh = sealed(SOURCE.replace(PROGRAM, () => JSON.stringify(program)).replace(TOOLS, () => tools));
    return text !== undefined && plain(text) === fresh ? text : fresh;
  },
  withoutPrecedent: (text: string): string | undefined => (isUnedited(text) ? undefined : text),
};

function sealed(body: string): string {
  return `${body}// Checksum of the lines above: ${Bun.SHA256.hash(body, "hex").slice(0, 16)}\n`;
}

function isUnedited(original: string): boolean {
  const text = plain(original);
  if (text === sealed(text.replace(/.*\n$/, ""))) return true;
  return (
    isProgram(parseJson(PROGRAM.exec(text)?.[0] ?? "")) &&
    Bun.SHA256.hash(text.replace(PROGRAM, '["precedent"]'), "hex") === FIRST_RELEASE_SHA256
  );
}

/** Without what git or an editor does to a file unasked. */
function plain(text: string): string {
  return `${text.trim().replaceAll("\r\n", "\n")}\n`;
}
