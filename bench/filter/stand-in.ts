// A stand-in for the default model: its architecture, tokenizer and chat template, with random weights.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readGgufFileInfo } from "node-llama-cpp";
import { QWEN_4B, TINY, writeModel } from "../../test/filter/gguf.ts";
import { llamaSource } from "./llama-source.ts";

const VOCABULARY_SIZE = 248_320;
const UNUSED = 5;

/** Tokenizer and template come from llama.cpp's test data, which node-llama-cpp carries. */
export async function writeStandIn(scratch: string, size: "4b" | "tiny"): Promise<string> {
  const source = llamaSource(scratch);
  const { metadata } = await readGgufFileInfo(join(source, "models/ggml-vocab-qwen35.gguf"));
  const { tokens, merges = [], token_type, pre = "" } = metadata.tokenizer.ggml;
  const padded = <T>(values: readonly T[], filler: (id: number) => T): T[] =>
    Array.from({ length: VOCABULARY_SIZE }, (_, id) => values[id] ?? filler(id));
  const path = join(scratch, `stand-in-${size}.gguf`);
  writeModel(path, {
    architecture: "qwen35",
    shape: size === "4b" ? QWEN_4B : TINY,
    isQuantised: true,
    template: readFileSync(join(source, "models/templates/Qwen3.5-4B.jinja"), "utf8"),
    vocabulary: {
      tokens: padded(tokens, (id) => `[PAD${id}]`),
      types: padded<number>(token_type, () => UNUSED),
      merges: [...merges],
      splitter: pre,
    },
  });
  return path;
}
