// Writes to the standard streams without `process.stdout`, which takes longer to set up than a check takes.

import { nodeFs } from "../base/disk.ts";
import { codeOf, messageOf } from "../base/errors.ts";
import { printable } from "../base/text.ts";

/** A pipe takes this many bytes whole or not at all. Where it takes a part, `Bun.write` writes that part twice. */
const ATOMIC_BYTES = process.platform === "linux" ? 4096 : 512;

export function write(text: string, descriptor: 1 | 2 = 1): void {
  try {
    writeAll(text, descriptor);
  } catch (error) {
    unlessReaderLeft(error);
  }
}

/** A command's last words on stdout, mostly without loading node:fs. Rejects unless all of it went out. */
export async function print(text: string): Promise<void> {
  if (Buffer.byteLength(text) > ATOMIC_BYTES) writeAll(text);
  else if (text) await Bun.write(Bun.stdout, text);
}

/** The reader may have seen enough, as `head` does. */
export function unlessReaderLeft(error: unknown): void {
  if (codeOf(error) !== "EPIPE") throw error;
}

function writeAll(text: string, descriptor: 1 | 2 = 1): void {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; ) {
    try {
      at += nodeFs().writeSync(descriptor, bytes, at);
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") throw error;
      Bun.sleepSync(1);
    }
  }
}

/** One line on stderr. */
export function complain(problem: unknown): void {
  write(`precedent: ${printable(messageOf(problem))}\n`, 2);
}
