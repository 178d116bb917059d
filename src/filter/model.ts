// Turns a pair into the model's probability of "yes", in one forward pass.

import { availableParallelism } from "node:os";
import type { LlamaModel, Token } from "node-llama-cpp";
import { messageOf } from "../base/errors.ts";
import { freeCores } from "./cores.ts";
import type { Model } from "./installed.ts";
import { PAIR_LEAD, PROMPT } from "./prompt.ts";
import { type LlamaModule, loadRuntime } from "./runtime.ts";

export interface LoadedModel {
  backend: string;
  score(text: string): Promise<number>;
}

/** A pair that does not fit gets the top score. Judged on a part of it, it could be hidden for what was cut off. */
const OVERLONG = 1;

/** Added to the answers' logits alike: it lifts them over all other tokens, and leaves their ratio as it is. */
const ANSWER_BIAS = 100;

export async function loadModel({ path: modelPath, mayUseGpu }: Model): Promise<LoadedModel> {
  const { library, llama } = await loadRuntime(mayUseGpu);
  const isOnGpu = mayUseGpu && (await llama.getGpuDeviceNames()).length > 0;
  // Mapped, the weights that the CPU code repacks stay in memory twice.
  const placement = isOnGpu ? {} : { gpuLayers: 0, useMmap: false };
  const model = await llama.loadModel({ modelPath, ...placement }).catch((error) => {
    throw new Error(`llama.cpp cannot load the model, which may be truncated or too new (${messageOf(error)})`);
  });
  const [opening, closing] = frameOf(library, model);
  const [yes, no] = [answerTokens(model, PROMPT.yes), answerTokens(model, PROMPT.no)];
  const tokenBias = new library.TokenBias(model.tokenizer);
  for (const token of [...yes, ...no]) tokenBias.set(token, { logit: ANSWER_BIAS });
  // Any `topP` under 1 would leave out the losing answer when the model is sure.
  const options = { temperature: 1, topK: yes.length + no.length, topP: 1, minP: 0, tokenBias };

  const contextSize = Math.min(PROMPT.contextTokens, model.trainContextSize);
  const threads = Math.min(llama.cpuMathCores, availableParallelism());
  const sequence = (await model.createContext({ contextSize, batchSize: 512, threads })).getSequence();
  llama.maxThreads = await freeCores();
  // The opening is evaluated once. A recurrent model can only go back to it through a checkpoint.
  await sequence.evaluateWithoutGeneratingNewTokens(opening);
  await sequence.takeCheckpoint();

  async function score(text: string): Promise<number> {
    // Without special tokens, so that a chat marker inside the code stays text.
    const rest = text.slice(PAIR_LEAD.length) + PROMPT.question;
    const tokens = [...model.tokenize(rest, false, "trimLeadingSpace"), ...closing];
    if (opening.length + tokens.length >= contextSize) return OVERLONG;
    llama.maxThreads = await freeCores();
    await sequence.eraseContextTokenRanges([{ start: opening.length, end: sequence.nextTokenIndex }]);
    const last = tokens.pop() as Token;
    const results = await sequence.controlledEvaluate([
      ...tokens,
      [last, { generateNext: { probabilities: true, options } }],
    ]);
    const probabilities = results.at(-1)?.next.probabilities;
    const mass = (answers: Token[]): number => answers.reduce((sum, t) => sum + (probabilities?.get(t) ?? 0), 0);
    const probability = mass(yes) / (mass(yes) + mass(no));
    if (Number.isNaN(probability)) throw new Error("the model gives no probability to yes or no");
    return probability;
  }

  return { backend: (isOnGpu && llama.gpu) || "cpu", score };
}

/** The tokens that every prompt starts and ends with, from the model's own chat template, with thinking off. */
function frameOf({ Template }: LlamaModule, model: LlamaModel): [Token[], Token[]] {
  const template = model.fileInfo.metadata.tokenizer?.chat_template;
  if (!template) throw new Error("the model has no chat template; use one that is tuned for instructions");
  const mark = "\u{E000}";
  // One user message, because some templates have no system role.
  const [before, after] = new Template(template)
    .render({
      messages: [{ role: "user", content: `${PROMPT.instruction}\n\n${PAIR_LEAD}${mark}` }],
      add_generation_prompt: true,
      enable_thinking: false,
      bos_token: model.tokens.bosString ?? "",
      eos_token: model.tokens.eosString ?? "",
    })
    .split(mark);
  const opening = model.tokenize(before, true);
  const { bos, shouldPrependBosToken } = model.tokens;
  if (shouldPrependBosToken && bos !== null && opening[0] !== bos) opening.unshift(bos);
  return [opening, model.tokenize(after, true, "trimLeadingSpace")];
}

function answerTokens(model: LlamaModel, spellings: string[]): Token[] {
  const whole = spellings.map((spelling) => model.tokenize(spelling)).filter((tokens) => tokens.length === 1);
  if (whole.length === 0) throw new Error(`the model has no single token for "${spellings[0]}"`);
  return [...new Set(whole.flat())];
}
