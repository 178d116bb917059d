// Which of llama.cpp's back ends to try on this machine.

import { existsSync } from "node:fs";

export type Backend = "cpu" | "vulkan" | "metal";

const GPU_DEVICES = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];

/** Best first. Apple Silicon has only the Metal build, which can also keep the model on the CPU. */
export function backendsToTry(mayUseGpu: boolean): Backend[] {
  if (process.platform === "darwin" && process.arch === "arm64") return ["metal"];
  return mayUseGpu ? ["vulkan", "cpu"] : ["cpu"];
}

/**
 * With no layer on the GPU, llama.cpp still sends it the operations on large batches. node-llama-cpp has no switch for
 * that (`op_offload`), but the back ends read the size from which they accept one, and no batch is as large as this.
 */
export const NO_OFFLOAD = { GGML_OP_OFFLOAD_MIN_BATCH: String(2 ** 31 - 1) };

/** Whether there is a GPU that the embedded llama.cpp has code for. PRECEDENT_GPU=0 or 1 overrules the search. */
export function hasGpu(): boolean {
  const target = `${process.platform}-${process.arch}`;
  if (target !== "darwin-arm64" && target !== "linux-x64") return false;
  const { PRECEDENT_GPU } = process.env;
  if (PRECEDENT_GPU) return PRECEDENT_GPU !== "0";
  return process.platform === "darwin" || GPU_DEVICES.some(existsSync);
}
