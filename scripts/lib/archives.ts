// Makes one archive for each platform, and their checksums. An archive is also a package that npm or Bun can install.

import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { $ } from "bun";
import { description, license, name, version } from "../../package.json";
import { build, TARGETS, type Target } from "../build.ts";
import { checkSignature, lowestMacOs } from "./mach-o.ts";
import { notices } from "./notices.ts";

const ROOT = join(import.meta.dir, "../..");

/** Returns the archive's file name. */
async function archive(target: Target, out: string, thirdParty: string): Promise<string> {
  const title = `${name}-${version}-${target}`;
  const folder = join(out, title);
  const [os, cpu] = target.split("-");
  // No dependencies: they are all inside the program.
  const manifest = { name, version, description, license, private: true, bin: { [name]: name }, os: [os], cpu: [cpu] };
  try {
    await build(join(folder, name), target);
    if (os === "darwin") checkMacBuild(readFileSync(join(folder, name)));
    for (const file of ["README.md", "CHANGELOG.md", "LICENSE"]) copyFileSync(join(ROOT, file), join(folder, file));
    writeFileSync(join(folder, "THIRD-PARTY-NOTICES.txt"), thirdParty);
    writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
    // Without the variable, tar on macOS adds a second, hidden file for each one.
    await $`COPYFILE_DISABLE=1 tar -czf ${title}.tar.gz ${title}`.cwd(out);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  return `${title}.tar.gz`;
}

/** Nothing here can run it, so this is all that stands between a bad build and a user. */
function checkMacBuild(program: Buffer): void {
  checkSignature(program);
  const needs = `macOS ${lowestMacOs(program)} or newer`;
  if (!readFileSync(join(ROOT, "docs/install.md"), "utf8").includes(needs)) {
    throw new Error(`the program needs ${needs}: say so in docs/install.md`);
  }
}

const { values, positionals } = parseArgs({ options: { out: { type: "string" } }, allowPositionals: true });
const unknown = positionals.find((target) => !TARGETS.includes(target as Target));
if (unknown) {
  console.error(`release: unknown target ${unknown}; choose from ${TARGETS.join(", ")}`);
  process.exit(2);
}
const out = resolve(values.out ?? join(ROOT, "dist/release"));
mkdirSync(out, { recursive: true });
const thirdParty = await notices(ROOT);
let checksums = "";
for (const target of positionals.length > 0 ? (positionals as Target[]) : TARGETS) {
  const file = await archive(target, out, thirdParty);
  checksums += `${Bun.CryptoHasher.hash("sha256", readFileSync(join(out, file)), "hex")}  ${file}\n`;
  console.log(join(out, file));
}
writeFileSync(join(out, "SHA256SUMS"), checksums);
