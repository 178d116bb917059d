// An answer on its way to another process: a line of JSON, and then its output as it is. Escaping a scan's report and
// reading it back would take a tenth of the scan's time.

import { parseJson } from "../base/json.ts";
import type { Answer } from "../requests/request.ts";

const NEWLINE = 10;

export function textOfAnswer({ output, ...rest }: Answer): string {
  const outputBytes = output === undefined ? undefined : Buffer.byteLength(output);
  return `${JSON.stringify({ ...rest, outputBytes })}\n${output ?? ""}`;
}

/** Gives the function that takes the bytes as they arrive. It passes over lines that are no answers. */
export function answerReader(onAnswer: (answer: Answer) => void): (chunk: Uint8Array) => void {
  let line: Uint8Array[] = [];
  let open: { answer: Answer; output: Buffer; filled: number } | undefined;
  return (chunk) => {
    for (let at = 0; at < chunk.length; ) {
      if (open) {
        const part = chunk.subarray(at, at + open.output.length - open.filled);
        open.output.set(part, open.filled);
        open.filled += part.length;
        at += part.length;
      } else {
        const end = chunk.indexOf(NEWLINE, at);
        line.push(new Uint8Array(chunk.subarray(at, end < 0 ? chunk.length : end)));
        if (end < 0) return;
        const text = Buffer.concat(line).toString();
        const head = text ? (parseJson(text) as (Answer & { outputBytes?: number }) | undefined) : undefined;
        [line, at] = [[], end + 1];
        if (head?.outputBytes !== undefined)
          open = { answer: head, output: Buffer.allocUnsafe(head.outputBytes), filled: 0 };
        else if (head) onAnswer(head);
      }
      if (!open || open.filled < open.output.length) continue;
      onAnswer({ ...open.answer, output: open.output.toString() });
      open = undefined;
    }
  };
}
