// Has other threads compare a scan's clusters while this one searches. All read the files from one shared buffer.

import type { ClusterBatch, Compared, Helpers } from "../detector/detect.ts";
import { startThread } from "./threads.ts";

/** A thread's first message. */
export interface Setup {
  /** For each file, its syntax as the cache stores it. */
  codebases: { language: string; files: [path: string, encoded: Uint8Array][]; manifests: Map<string, string> }[];
  /** By a batch's number: 1 once some thread has taken it. */
  taken: Int32Array;
}

export interface Task {
  number: number;
  batch: ClusterBatch;
}

/** Any further ones are left to this thread. */
const MOST_BATCHES = 1 << 16;

export function take(taken: Int32Array, number: number): boolean {
  return number < taken.length && Atomics.exchange(taken, number, 1) === 0;
}

export class CompareThreads implements Helpers, Disposable {
  private readonly workers: Worker[];
  private readonly taken = new Int32Array(new SharedArrayBuffer(4 * MOST_BATCHES));
  /** The numbers of the batches that were offered since the last results, and not taken back. */
  private readonly open: number[] = [];
  private count = 0;
  private readonly answers: Compared[] = [];
  private isBroken = false;
  private wake: (() => void) | undefined;

  constructor(count: number, codebases: () => Setup["codebases"]) {
    const onAnswer = (compared: Compared): void => {
      this.answers.push(compared);
      this.wake?.();
    };
    const onLost = (): void => {
      this.isBroken = true;
      this.wake?.();
    };
    this.workers = Array.from({ length: count }, () => startThread("compare-thread", onAnswer, onLost));
    const setup: Setup = {
      codebases: codebases().map((each) => ({ ...each, files: shared(each.files) })),
      taken: this.taken,
    };
    for (const worker of this.workers) worker.postMessage(setup);
  }

  offer(batch: ClusterBatch): void {
    const number = this.count++;
    this.open.push(number);
    for (const worker of this.workers) worker.postMessage({ number, batch } satisfies Task);
  }

  takeBack(): boolean {
    const last = this.open.at(-1);
    const isOurs = last !== undefined && (last >= MOST_BATCHES || take(this.taken, last));
    if (isOurs) this.open.pop();
    return isOurs;
  }

  async results(): Promise<Compared[]> {
    const expected = this.open.splice(0).length;
    while (this.answers.length < expected && !this.isBroken)
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    return this.answers.splice(0);
  }

  [Symbol.dispose](): void {
    for (const worker of this.workers) worker.terminate();
  }
}

function shared(files: [string, Uint8Array][]): [string, Uint8Array][] {
  // The numbers in a file's syntax must start at a multiple of four.
  const roomFor = (bytes: Uint8Array): number => 4 * Math.ceil(bytes.length / 4);
  const buffer = new SharedArrayBuffer(files.reduce((sum, [, bytes]) => sum + roomFor(bytes), 0));
  let start = 0;
  return files.map(([path, bytes]) => {
    const copy = new Uint8Array(buffer, start, bytes.length);
    copy.set(bytes);
    start += roomFor(bytes);
    return [path, copy];
  });
}
