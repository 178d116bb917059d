// Downloads one large file, carrying on from where an earlier attempt stopped.

import { appendFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { FILTER } from "../../config/filter.ts";
import { messageOf, UserError } from "../base/errors.ts";
import type { OnProgress } from "../base/progress.ts";
import { printable } from "../base/text.ts";

const PARTIAL_CONTENT = 206;
const RANGE_NOT_SATISFIABLE = 416;

/** `path` exists afterwards only if the content has the checksum. Progress is in bytes. */
export async function download(url: string, sha256: string, path: string, onProgress: OnProgress): Promise<void> {
  const part = `${path}.part`;
  try {
    await fetchRest(url, part, onProgress);
  } catch (error) {
    const fix = "run the command again to resume, or get the file elsewhere and name it with --file";
    throw new UserError(`the download from ${new URL(url).host} failed (${printable(messageOf(error))}): ${fix}`);
  }
  const found = await checksumOf(part);
  if (found !== sha256) {
    rmSync(part);
    throw new UserError(`the download has the SHA-256 ${found}, not ${sha256}, and was deleted: try again`);
  }
  renameSync(part, path);
}

export async function checksumOf(path: string): Promise<string> {
  const hasher = new Bun.CryptoHasher("sha256");
  for await (const chunk of Bun.file(path).stream()) hasher.update(chunk);
  return hasher.digest("hex");
}

async function fetchRest(url: string, part: string, onProgress: OnProgress): Promise<void> {
  let done = statSync(part, { throwIfNoEntry: false })?.size ?? 0;
  const stall = new AbortController();
  const timer = setTimeout(() => stall.abort(new Error("no data for a minute")), FILTER.downloadStallMs);
  try {
    // A range counts the bytes as sent, so they must not be compressed.
    const headers = { "Accept-Encoding": "identity", ...(done > 0 && { Range: `bytes=${done}-` }) };
    const response = await fetch(url, { headers, signal: stall.signal });
    if (response.status === RANGE_NOT_SATISFIABLE && done > 0) return;
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    if (response.status !== PARTIAL_CONTENT) {
      writeFileSync(part, "", { mode: 0o600 });
      done = 0;
    }
    const total = done + Number(response.headers.get("Content-Length"));
    for await (const chunk of response.body) {
      appendFileSync(part, chunk);
      done += chunk.length;
      timer.refresh();
      onProgress(done, Math.max(done, total));
    }
  } finally {
    clearTimeout(timer);
  }
}
