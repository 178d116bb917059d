// The other detectors, at the versions that the published figures name: from PATH, or installed into bench/.tools.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../src/base/errors.ts";
import { run } from "./process.ts";

export const PEER_VERSIONS = { jscpd: "5.4.3", dupehound: "0.1.2", "find-dup-defs": "0.17.0", fallow: "3.54.0" };
export type Peer = keyof typeof PEER_VERSIONS;

export const JSCPD_NEAR_MISS = [
  "--ignore-identifiers",
  "--ignore-literals",
  "--max-gap-lines",
  "2",
  "--similarity=0.8",
];

const TOOLS = join(import.meta.dir, ".tools");
const found = new Map<Peer, string>();

export function peerProgram(peer: Peer): string {
  const path = found.get(peer) ?? locate(peer) ?? install(peer);
  found.set(peer, path);
  return path;
}

function locate(peer: Peer): string | undefined {
  const pattern = `**/${peer}`;
  const installed = existsSync(TOOLS) ? [...new Bun.Glob(pattern).scanSync({ cwd: TOOLS, absolute: true })] : [];
  return [Bun.which(peer), ...installed].filter((path) => path !== null).find((path) => isUsable(peer, path));
}

/** A launcher script would add its interpreter's start-up to the peer's time. */
function isUsable(peer: Peer, path: string): boolean {
  if (readFileSync(path).toString("latin1", 0, 2) === "#!") return false;
  try {
    return run([path, "--version"], { env: { DO_NOT_TRACK: "1" } }).stdout.trim() === `${peer} ${PEER_VERSIONS[peer]}`;
  } catch {
    return false;
  }
}

function install(peer: Peer): string {
  const wanted = `${peer}@${PEER_VERSIONS[peer]}`;
  console.error(`Installing ${wanted} into ${TOOLS}`);
  mkdirSync(TOOLS, { recursive: true });
  if (peer === "jscpd" || peer === "fallow") {
    // Without a manifest of its own, the package would be added to Precedent's. A new one would drop the other peer.
    const manifest = join(TOOLS, "package.json");
    if (!existsSync(manifest)) writeFileSync(manifest, "{}\n");
    run([process.execPath, "add", wanted], { cwd: TOOLS });
  } else run(["cargo", "install", "--locked", "--root", TOOLS, wanted]);
  const path = locate(peer);
  if (!path) throw new UserError(`${wanted} does not run after installing: put its native binary on PATH`);
  return path;
}
