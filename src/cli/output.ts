// Writes to the standard streams without `process.stdout`, which takes longer to set up than a check takes.

import { writeSync } from "node:fs";
import { codeOf, messageOf } from "../base/errors.ts";
import { printable } from "../base/text.ts";

export function write(text: string, descriptor: 1 | 2 = 1): void {
  try {
    writeAll(text, descriptor);
  } catch (error) {
    // The reader has seen enough, as `head` does.
    if (codeOf(error) !== "EPIPE") throw error;
  }
}

/** Throws unless all of it went out. */
export function writeAll(text: string, descriptor: 1 | 2 = 1): void {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; ) {
    try {
      at += writeSync(descriptor, bytes, at);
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
