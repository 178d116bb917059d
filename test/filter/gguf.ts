// Writes GGUF models with seeded random weights: tiny ones for tests, and one of the default model's shape for timing.

import { closeSync, openSync, writeSync } from "node:fs";
import { Random } from "../support/random.ts";

export const TINY = {
  layers: 4,
  width: 64,
  feedForward: 128,
  heads: 4,
  kvHeads: 2,
  headWidth: 16,
  state: 16,
  keyHeads: 2,
  valueHeads: 4,
};

export const QWEN_4B = {
  layers: 32,
  width: 2560,
  feedForward: 9216,
  heads: 16,
  kvHeads: 4,
  headWidth: 256,
  state: 128,
  keyHeads: 16,
  valueHeads: 32,
};

export interface ModelOptions {
  /** `qwen35` is recurrent in three layers of four, as the default model is. */
  architecture?: "llama" | "qwen35";
  shape?: typeof TINY;
  seed?: number;
  vocabulary?: Vocabulary;
  template?: string | null;
  isQuantised?: boolean;
}

export interface Vocabulary {
  tokens: string[];
  merges: string[];
  /** GGUF token types: 1 ordinary, 3 control. */
  types: number[];
  splitter: string;
}

/** The more of a prompt's tokens are this one, the more a tiny `llama` model says no. It gives tests a known answer. */
export const DISLIKED = "Z";

const ALIGNMENT = 32;
const MARKERS = ["<|im_start|>", "<|im_end|>"];
const TEMPLATE =
  "{% for m in messages %}<|im_start|>{{ m.role + '\\n' + m.content }}<|im_end|>{{ '\\n' }}{% endfor %}" +
  "{% if add_generation_prompt %}<|im_start|>{{ 'assistant\\n' }}{% endif %}";

export function writeModel(path: string, options: ModelOptions = {}): void {
  const { architecture = "llama", shape = TINY, seed = 1, template = TEMPLATE, isQuantised = false } = options;
  const { tokens, merges, types, splitter } = options.vocabulary ?? byteVocabulary();
  const own = Object.entries(settingsOf(architecture, shape)).map(([key, value]) => [`${architecture}.${key}`, value]);
  const metadata = Object.entries({
    "general.architecture": architecture,
    ...Object.fromEntries(own),
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": splitter,
    "tokenizer.ggml.tokens": tokens,
    "tokenizer.ggml.token_type": types,
    "tokenizer.ggml.merges": merges,
    "tokenizer.ggml.bos_token_id": tokens.indexOf(MARKERS[0]),
    "tokenizer.ggml.eos_token_id": tokens.indexOf(MARKERS[1]),
    ...(template !== null && { "tokenizer.chat_template": template }),
  });

  let offset = 0;
  const tensors = Object.entries(tensorsOf(architecture, shape, tokens.length)).map(([name, dimensions]) => {
    const count = dimensions.reduce((a, b) => a * b);
    const isQ4 = isQuantised && dimensions.length === 2 && dimensions[0] % 256 === 0;
    const bytes = padded(isQ4 ? (count / 256) * 144 : count * 4);
    const info = [text(name), u32(dimensions.length), ...dimensions.map(u64), u32(isQ4 ? 12 : 0), u64(offset)];
    offset += bytes;
    return { name, count, isQ4, bytes, info };
  });
  const header = Buffer.concat([
    ...[Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(metadata.length)],
    ...metadata.flatMap(([key, value]) => [text(key), ...typed(value)]),
    ...tensors.flatMap(({ info }) => info),
  ]);

  const file = openSync(path, "w");
  const source = new Random(seed);
  const random = (): number => source.below(2 ** 24) / 2 ** 24;
  writeSync(file, Buffer.concat([header], padded(header.length)));
  for (const { name, count, isQ4, bytes } of tensors) {
    if (isQ4) writeSync(file, Buffer.alloc(bytes, q4Blocks(random)));
    else {
      const values = Float32Array.from({ length: bytes / 4 }, () => 0.1 * (random() - 0.5));
      if (name.endsWith("norm.weight")) values.fill(1, 0, count);
      if (name.endsWith("ssm_a")) values.fill(-0.02, 0, count);
      if (architecture === "llama") plantDislike(name, values, shape, tokens);
      writeSync(file, values);
    }
  }
  closeSync(file);
}

/** Dimension 0 marks the token, the last layer's attention averages it into dimension 1, and "No" reads that. */
function plantDislike(name: string, values: Float32Array, shape: typeof TINY, tokens: string[]): void {
  if (name === "token_embd.weight") values[tokens.indexOf(DISLIKED) * shape.width] = 10;
  if (name === `blk.${shape.layers - 1}.attn_v.weight`) values[0] = 1;
  if (name === `blk.${shape.layers - 1}.attn_output.weight`) values[shape.width] = 1;
  if (name === "output.weight") values[tokens.indexOf("No") * shape.width + 1] = 1;
}

/** One token for each byte, in GPT-2's spelling, and the two answers. */
export function byteVocabulary(): Vocabulary {
  let unprintable = 256;
  const bytes = Array.from({ length: 256 }, (_, byte) =>
    String.fromCharCode((byte > 32 && byte < 127) || (byte > 160 && byte !== 173) ? byte : unprintable++),
  );
  const tokens = [...bytes, "Ye", "Yes", "No", ...MARKERS];
  const types = tokens.map((token) => (MARKERS.includes(token) ? 3 : 1));
  return { tokens, types, merges: ["Y e", "Ye s", "N o"], splitter: "qwen2" };
}

function settingsOf(architecture: string, shape: typeof TINY): Record<string, unknown> {
  const rotated = architecture === "llama" ? shape.headWidth : shape.headWidth / 4;
  return {
    block_count: shape.layers,
    context_length: 4096,
    embedding_length: shape.width,
    feed_forward_length: shape.feedForward,
    "attention.head_count": shape.heads,
    "attention.head_count_kv": shape.kvHeads,
    "attention.key_length": shape.headWidth,
    "attention.value_length": shape.headWidth,
    "attention.layer_norm_rms_epsilon": 1e-6,
    "rope.dimension_count": rotated,
    ...(architecture === "qwen35" && {
      "rope.dimension_sections": [rotated / 4, rotated / 4, 0, 0],
      "ssm.conv_kernel": 4,
      "ssm.state_size": shape.state,
      "ssm.group_count": shape.keyHeads,
      "ssm.time_step_rank": shape.valueHeads,
      "ssm.inner_size": shape.valueHeads * shape.state,
    }),
  };
}

function tensorsOf(architecture: string, shape: typeof TINY, vocabulary: number): Record<string, number[]> {
  const { width, feedForward, heads, kvHeads, headWidth, state, keyHeads, valueHeads } = shape;
  const isQwen = architecture === "qwen35";
  const attention = {
    "attn_q.weight": [width, heads * headWidth * (isQwen ? 2 : 1)],
    "attn_k.weight": [width, kvHeads * headWidth],
    "attn_v.weight": [width, kvHeads * headWidth],
    "attn_output.weight": [heads * headWidth, width],
    ...(isQwen && { "attn_q_norm.weight": [headWidth], "attn_k_norm.weight": [headWidth] }),
  };
  const channels = (2 * keyHeads + valueHeads) * state;
  const recurrence = {
    "attn_qkv.weight": [width, channels],
    "attn_gate.weight": [width, valueHeads * state],
    "ssm_conv1d.weight": [4, channels],
    "ssm_dt.bias": [valueHeads],
    ssm_a: [valueHeads],
    "ssm_beta.weight": [width, valueHeads],
    "ssm_alpha.weight": [width, valueHeads],
    "ssm_norm.weight": [state],
    "ssm_out.weight": [valueHeads * state, width],
  };
  const layers = Array.from({ length: shape.layers }, (_, layer) =>
    Object.entries({
      "attn_norm.weight": [width],
      ...(isQwen && layer % 4 !== 3 ? recurrence : attention),
      [isQwen ? "post_attention_norm.weight" : "ffn_norm.weight"]: [width],
      "ffn_gate.weight": [width, feedForward],
      "ffn_up.weight": [width, feedForward],
      "ffn_down.weight": [feedForward, width],
    }).map(([name, dimensions]) => [`blk.${layer}.${name}`, dimensions]),
  );
  return {
    "token_embd.weight": [width, vocabulary],
    "output_norm.weight": [width],
    ...(!isQwen && { "output.weight": [width, vocabulary] }),
    ...Object.fromEntries(layers.flat()),
  };
}

/** Q4_K blocks of small weights around zero, to be repeated: two half-precision factors, 12 bytes of scales, 256 nibbles. */
function q4Blocks(random: () => number): Buffer {
  const blocks = Array.from({ length: 1009 }, () => [
    ...new Uint8Array(Float16Array.of(0.002, 0.015).buffer),
    ...[1, 1, 1, 1, 1, 1, 1, 1, 17, 17, 17, 17],
    ...Array.from({ length: 128 }, () => Math.floor(256 * random())),
  ]);
  return Buffer.from(blocks.flat());
}

/** A value's type code, and its bytes. */
function typed(value: unknown): [Buffer, Buffer] {
  if (typeof value === "string") return [u32(8), text(value)];
  if (Array.isArray(value)) {
    const type = u32(typeof value[0] === "string" ? 8 : 5);
    return [u32(9), Buffer.concat([type, u64(value.length), ...value.map((item) => typed(item)[1])])];
  }
  const number = value as number;
  return Number.isInteger(number) ? [u32(4), u32(number)] : [u32(6), Buffer.from(Float32Array.of(number).buffer)];
}

function text(value: string): Buffer {
  return Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
}

function u32(value: number): Buffer {
  return Buffer.from(Uint32Array.of(value).buffer);
}

function u64(value: number): Buffer {
  return Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
}

function padded(bytes: number): number {
  return Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
}
