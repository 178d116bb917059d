// One call of the user's agent command: the question on its stdin, and the labels picked out of what it prints.

import { z } from "zod";
import instructions from "../../models/labeller.md" with { type: "text" };
import { parseJson } from "../base/json.ts";
import { LabelSchema, type Pair, toLines } from "./records.ts";

export interface Agent {
  /** Run by `sh`. */
  command: string;
  folder: string;
  timeoutMs: number;
  signal: AbortSignal;
}

const AnswerSchema = z.object({
  pair: LabelSchema.shape.pair,
  label: z.string().trim().toLowerCase().pipe(LabelSchema.shape.label),
  reason: z.string().trim().min(1),
});

export type Answer = z.infer<typeof AnswerSchema>;

/** A JSON object that holds no other. Agents wrap theirs in prose, fences and arrays. */
const FLAT_OBJECT = /\{\s*"(?:[^"\\\n]|\\.)*"(?:[^{}"]|"(?:[^"\\\n]|\\.)*")*\}/g;

/** The valid answers by pair, even of a call that failed, and what to tell the user if some are missing. */
export async function ask(agent: Agent, pairs: Pair[]): Promise<{ answers: Map<string, Answer>; problem: string }> {
  // GIT_DIR and its like would lead back from the copy to the real project.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(GIT_|OLDPWD$)/.test(name));
  const child = Bun.spawn(["/bin/sh", "-c", agent.command], {
    cwd: agent.folder,
    env: { ...Object.fromEntries(inherited), PWD: agent.folder, PRECEDENT_DISABLE: "1" },
    stdin: Buffer.from(`${instructions}\n${toLines(pairs.map(({ id, places }) => ({ id, places })))}`),
    stdout: "pipe",
    stderr: "pipe",
    // In a process group of its own, so that what it starts can be ended with it.
    detached: true,
  });
  const endGroup = (): void => {
    try {
      process.kill(-child.pid, "SIGKILL");
    } catch {
      // Nothing of it is left.
    }
  };
  const late = AbortSignal.timeout(agent.timeoutMs);
  const stop = AbortSignal.any([agent.signal, late]);
  stop.addEventListener("abort", endGroup);
  const [stdout, stderr] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited.then(endGroup)]);
  stop.removeEventListener("abort", endGroup);

  const answers = new Map<string, Answer>();
  for (const [text] of stdout.matchAll(FLAT_OBJECT)) {
    const { data } = AnswerSchema.safeParse(parseJson(text));
    if (data) answers.set(data.pair, data);
  }
  if (late.aborted) return { answers, problem: `the command took over ${agent.timeoutMs / 1000} s (see --timeout)` };
  if (child.exitCode === 0) return { answers, problem: `no valid label in the answer${lastLine(stdout)}` };
  const ending = child.signalCode ?? `exit code ${child.exitCode}`;
  return { answers, problem: `the command ended with ${ending}${lastLine(stderr.trim() || stdout)}` };
}

function lastLine(output: string): string {
  const line = output.trim().split("\n").at(-1)?.slice(0, 200);
  return line ? ` ("${line}")` : "";
}
