// The oh-my-pi extension as a file to install: all of it is ours.

import type { FileFormat } from "./file-format.ts";
import embedded from "./omp-extension.ts" with { type: "text" };

// The type checker sees the module; the import attribute makes it the module's text.
const SOURCE = embedded as unknown as string;
const FIRST_LINE = "// Precedent's extension for oh-my-pi.";

export const extensionFile: FileFormat = {
  holdsPrecedent,
  withPrecedent(text: string | undefined, program: string[]): string {
    if (text !== undefined && !holdsPrecedent(text)) throw new Error("Precedent did not write it; move it away");
    return SOURCE.replace('["precedent"]', () => JSON.stringify(program));
  },
  withoutPrecedent: (text: string): string | undefined => (holdsPrecedent(text) ? undefined : text),
};

function holdsPrecedent(text: string): boolean {
  return text.trimStart().startsWith(FIRST_LINE);
}
