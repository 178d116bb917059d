// The licence notices of all that the program embeds, gathered from the packages themselves.

import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { $ } from "bun";

interface Manifest {
  name: string;
  version: string;
  license?: string;
  author?: string | { name: string };
  dependencies?: Record<string, string>;
}

// Embedded, yet development dependencies. Installed with the package, node-llama-cpp would bring 550 MB of CUDA libraries.
// The MCP server has the others copied into its own files, without their licences.
const ALSO_EMBEDDED = ["node-llama-cpp", "ajv", "ajv-formats", "content-type"];

const RULE = "=".repeat(100);

export async function notices(root: string): Promise<string> {
  const llama = locate("node-llama-cpp", root);
  const folders = new Set(ALSO_EMBEDDED.map((name) => locate(name, root)));
  for (const folder of [...folders, root]) dependenciesOf(folder, folders);
  const packages = [...folders].map(packageNotice);
  const sections = [bunNotice(root), ...(await llamaCppNotices(llama)), ...new Set(packages.sort())];
  return `Precedent's executable embeds the following, in whole or in part.\n\n${sections.join("\n")}`;
}

/** Every package that the program can import. The bundler drops some, but a notice too many does no harm. */
function dependenciesOf(folder: string, found: Set<string>): Set<string> {
  for (const name of Object.keys(manifestOf(folder).dependencies ?? {})) {
    const dependency = locate(name, folder);
    if (!found.has(dependency)) dependenciesOf(dependency, found.add(dependency));
  }
  return found;
}

function locate(name: string, from: string): string {
  const folder = join(from, "node_modules", name);
  if (existsSync(folder)) return folder;
  if (dirname(from) === from) throw new Error(`${name} is not installed`);
  return locate(name, dirname(from));
}

function packageNotice(folder: string): string {
  const { name, version, license, author } = manifestOf(folder);
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .sort()
    .map((file) => readFileSync(join(folder, file), "utf8"));
  if (texts.length === 0 && !license) throw new Error(`${name} states no licence`);
  const by = author ? `, by ${typeof author === "string" ? author : author.name}` : "";
  return section(`${name} ${version}`, texts.join("\n") || `Licensed under ${license}${by}. It ships no licence file.`);
}

/** Bun's executables ship with no licence file; its type package has the page that lists what is linked in. */
function bunNotice(root: string): string {
  const page = readFileSync(join(root, "node_modules/bun-types/docs/project/license.mdx"), "utf8");
  return section(
    `Bun ${Bun.version}`,
    page.replace(/^---.*?---/s, "").replace(/ {2,}|-{4,}/g, (run) => run.slice(-1)),
  );
}

/** The native libraries come without llama.cpp's notices. Their source, in a git bundle, has them. */
async function llamaCppNotices(library: string): Promise<string[]> {
  const clone = mkdtempSync(join(tmpdir(), "precedent-notices-"));
  try {
    await $`git clone --quiet --bare ${join(library, "llama/gitRelease.bundle")} ${clone}`;
    const paths = await $`git --git-dir ${clone} ls-tree -r --name-only HEAD LICENSE licenses vendor`.text();
    const notice = async (path: string): Promise<string> =>
      section(`llama.cpp: ${path}`, await $`git --git-dir ${clone} show HEAD:${path}`.text());
    return await Promise.all((paths.match(/^.*LICENSE.*$/gm) ?? []).map(notice));
  } finally {
    rmSync(clone, { recursive: true, force: true });
  }
}

function section(title: string, text: string): string {
  return `${RULE}\n${title}\n${RULE}\n\n${text.trim()}\n`;
}

function manifestOf(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}
