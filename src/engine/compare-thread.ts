// A comparing thread: it is given the files once, and then compares each batch of clusters that nobody else has taken.

import { batchComparer, type ClusterBatch, type Compared } from "../detector/detect.ts";
import type { Language } from "../languages/language.ts";
import { LANGUAGES } from "../languages/list.ts";
import { decodeSyntax } from "../store/syntax-codec.ts";
import { type Setup, type Task, take } from "./compare-threads.ts";

declare const self: Worker;

const comparers = new Map<string, (batch: ClusterBatch) => Compared>();
let taken: Int32Array;
let turn: Promise<void> = Promise.resolve();

self.onmessage = ({ data }: MessageEvent<Setup | Task>): void => {
  turn = turn.then(() => ("codebases" in data ? setUp(data) : answer(data)));
};

async function setUp(setup: Setup): Promise<void> {
  taken = setup.taken;
  for (const { language, files: encoded, manifests } of setup.codebases) {
    const layoutOf = await (LANGUAGES.find(({ name }) => name === language) as Language).loadLayout();
    const files = encoded.map(([path, bytes]) => ({ path, syntax: decodeSyntax(bytes) }));
    comparers.set(language, batchComparer(files, layoutOf(files, manifests)));
  }
}

function answer({ number, batch }: Task): void {
  if (take(taken, number)) self.postMessage(comparers.get(batch.language)?.(batch));
}
