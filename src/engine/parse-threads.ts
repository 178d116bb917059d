// Lets other threads take files off a queue. What one leaves undone goes back in the queue.

import type { Unparsed } from "./parse.ts";
import { startThread } from "./threads.ts";

/** Entries of parsers' memos, by the language's name. */
export type Memos = [language: string, entries: [string, unknown][]][];

export interface Batch {
  files: Unparsed[];
  /** Only a thread's first batch has any. */
  memos: Memos;
}

export interface Parsed {
  /** Encoded, in the order of the batch's files. */
  syntaxes: Uint8Array[];
  memos: Memos;
}

export interface Work {
  /** Files are taken from its end. */
  queue: Unparsed[];
  memos(): Memos;
  onParsed(files: Unparsed[], parsed: Parsed): void;
}

const BATCH_BYTES = 48 * 1024;
/** So that a thread has work left while the main thread is too busy to give it more. */
const BATCHES_AHEAD = 3;

export class ParseThreads implements Disposable {
  /** For each thread, the batches that it has not answered. */
  private readonly batches = new Map<Worker, Unparsed[][]>();
  private wake: (() => void) | undefined;

  constructor(
    count: number,
    private readonly work: Work,
  ) {
    for (let number = 0; number < count; number++) this.start();
  }

  get isBusy(): boolean {
    return this.batches.values().some((batches) => batches.length > 0);
  }

  /** Resolves when a thread has answered, or failed. */
  progress(): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
    });
  }

  /** That also frees their WebAssembly memory, which never shrinks. */
  [Symbol.dispose](): void {
    for (const worker of this.batches.keys()) worker.terminate();
    this.batches.clear();
  }

  private start(): void {
    const worker = startThread<Parsed>(
      "parse-thread",
      (parsed) => this.hear(worker, parsed),
      () => this.lose(worker),
    );
    this.batches.set(worker, []);
  }

  private hear(worker: Worker, parsed: Parsed): void {
    const batches = this.batches.get(worker);
    if (!batches) return;
    const answered = batches.shift();
    let memos = answered ? [] : this.work.memos();
    for (; batches.length < BATCHES_AHEAD && this.work.queue.length > 0; memos = []) {
      const files = this.take();
      batches.push(files);
      worker.postMessage({ files, memos } satisfies Batch);
    }
    if (answered) this.work.onParsed(answered, parsed);
    this.wake?.();
  }

  /** Batches get small towards the end, so that all threads finish together. */
  private take(): Unparsed[] {
    const { queue } = this.work;
    const most = queue.length / (BATCHES_AHEAD * (this.batches.size + 1));
    const files: Unparsed[] = [];
    for (let size = 0; size < BATCH_BYTES && files.length < most; ) {
      const file = queue.pop() as Unparsed;
      // A view would take all of its buffer along.
      files.push(
        file.bytes.length < file.bytes.buffer.byteLength ? { ...file, bytes: new Uint8Array(file.bytes) } : file,
      );
      size += file.bytes.length;
    }
    return files;
  }

  private lose(worker: Worker): void {
    this.work.queue.push(...(this.batches.get(worker) ?? []).flat());
    this.batches.delete(worker);
    worker.terminate();
    this.wake?.();
  }
}
