// All that the scorer takes from its libraries. It is bundled apart, by scripts/model-runtime.ts, because
// node-llama-cpp looks for its native code beside itself on disk. Elsewhere, import only its types.

export { Template } from "@huggingface/jinja";
export { getLlama, LlamaLogLevel, TokenBias } from "node-llama-cpp";
