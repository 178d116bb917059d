// llama.cpp's own server, as a second implementation of template, tokenizer and probabilities.

import { join } from "node:path";
import { UserError } from "../../src/base/errors.ts";
import { PROMPT } from "../../src/filter/prompt.ts";

export interface Server {
  tokensOf(message: string): Promise<number[]>;
  /** From the whole distribution, evaluated from scratch. `mass` is the share that the answers hold together. */
  judge(message: string): Promise<{ yes: number; mass: number }>;
}

const WHOLE_VOCABULARY = 300_000;

export async function withServer<T>(model: string, scratch: string, work: (server: Server) => Promise<T>): Promise<T> {
  const unix = join(scratch, "server.sock");
  const options = ["--host", unix, "--jinja", "--no-warmup", "--ctx-size", "4096", "--parallel", "1"];
  const child = Bun.spawn(["llama-server", "--model", model, ...options], { stdout: "ignore", stderr: "ignore" });
  const post = async <R>(path: string, body: object): Promise<R> => {
    const response = await fetch(`http://localhost/${path}`, { unix, method: "POST", body: JSON.stringify(body) });
    if (!response.ok) throw new UserError(`llama-server: ${await response.text()}`);
    return (await response.json()) as R;
  };
  const tokenize = async (content: string): Promise<number[]> =>
    (await post<{ tokens: number[] }>("tokenize", { content, parse_special: true })).tokens;
  const tokensOf = async (content: string): Promise<number[]> => {
    const chat = { messages: [{ role: "user", content }], chat_template_kwargs: { enable_thinking: false } };
    return tokenize((await post<{ prompt: string }>("apply-template", chat)).prompt);
  };
  const judge: Server["judge"] = async (message) => {
    const request = { prompt: await tokensOf(message), n_predict: 1, n_probs: WHOLE_VOCABULARY, cache_prompt: false };
    type Completion = { completion_probabilities: { top_logprobs: { token: string; logprob: number }[] }[] };
    const [{ top_logprobs }] = (await post<Completion>("completion", { ...request, grammar: 'root ::= "x"' }))
      .completion_probabilities;
    const [yes, no] = [PROMPT.yes, PROMPT.no].map((words) =>
      top_logprobs.reduce((sum, { token, logprob }) => sum + (words.includes(token) ? Math.exp(logprob) : 0), 0),
    );
    return { yes: yes / (yes + no), mass: yes + no };
  };
  try {
    while (!(await tokenize("ready").catch(() => false))) {
      if (child.exitCode !== null || child.signalCode !== null) throw new UserError("llama-server did not start");
      await Bun.sleep(200);
    }
    return await work({ tokensOf, judge });
  } finally {
    child.kill("SIGKILL");
    await child.exited;
  }
}
