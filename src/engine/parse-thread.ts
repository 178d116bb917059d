// A parsing thread: files come in, and their syntax goes back as the bytes that the cache stores.

import { LANGUAGES } from "../languages/list.ts";
import { encodeSyntax } from "../store/syntax-codec.ts";
import { parse } from "./parse.ts";
import type { Batch, Memos, Parsed } from "./parse-threads.ts";

declare const self: Worker;

/** By language: the keys of its parser's memo that the main thread has too. */
const shared = new Map<string, Set<string>>();
let turn: Promise<void> = Promise.resolve();

self.onmessage = ({ data }: MessageEvent<Batch>): void => {
  // A failure ends the thread, so no later answer is taken for this one.
  turn = turn.then(() => answer(data));
};
// Says that it has started.
self.postMessage({ syntaxes: [], memos: [] } satisfies Parsed);

async function answer({ files, memos }: Batch): Promise<void> {
  for (const [name, entries] of memos) {
    const memo = await memoOf(name);
    for (const entry of entries) memo?.set(...entry);
    shared.set(name, new Set(memo?.keys()));
  }
  const syntaxes: Uint8Array[] = [];
  for (const file of files) syntaxes.push(encodeSyntax(await parse(file, (language) => language.loadParser())));
  self.postMessage(
    { syntaxes, memos: await learned() } satisfies Parsed,
    syntaxes.map(({ buffer }) => buffer as ArrayBuffer),
  );
}

async function learned(): Promise<Memos> {
  const memos: Memos = [];
  for (const [name, keys] of shared) {
    const entries = [...((await memoOf(name))?.entries().filter(([key]) => !keys.has(key)) ?? [])];
    for (const [key] of entries) keys.add(key);
    memos.push([name, entries]);
  }
  return memos;
}

async function memoOf(name: string): Promise<Map<string, unknown> | undefined> {
  return (await LANGUAGES.find((language) => language.name === name)?.loadParser())?.memo;
}
