// Asks `find` and semble for each re-invented helper by its query, and counts where they rank it.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../src/store/atomic.ts";
import type { ReinventedCase, Span } from "../detection/cases.ts";
import { Clone } from "../detection/clone.ts";
import type { Folders } from "../detection/codebases.ts";
import { sharedLines } from "../detection/judge.ts";
import { git } from "../git.ts";
import { table } from "../markdown.ts";
import { run } from "../process.ts";
import { WorkTree } from "../tree.ts";

export interface Setup extends Folders {
  scratch: string;
  program: string;
}

const SHOWN = 5;
/** With no weight on its model, which it loads all the same. Any piece of text that touches the helper counts. */
const SEMBLE = `
import json, sys
from semble import SembleIndex
index = SembleIndex.from_path(".")
hits = [index.search(query, top_k=${SHOWN}, alpha=0.0) for query in sys.argv[1:]]
print(json.dumps([[{"path": h.chunk.file_path, "start": h.chunk.start_line, "end": h.chunk.end_line} for h in own] for own in hits]))`;

export function rankingTable(all: ReinventedCase[], setup: Setup, withPeer: boolean): string {
  const cases = all.filter((one) => one.from === "query");
  const ranks = new Map<ReinventedCase, number[]>();
  for (const [repo, own] of Map.groupBy(cases, (one) => one.repo)) {
    const clone = new Clone(setup.clones, repo);
    const tree = new WorkTree(join(setup.scratch, repo));
    tree.write(clone.filesOf(clone.idsAt(own[0].commit, own[0].language)));
    git(tree.root, "init", "-q");
    const answers = [
      own.map((one) => askPrecedent(setup, tree.root, one)),
      ...(withPeer ? [askSemble(setup, tree.root, own)] : []),
    ];
    own.forEach((one, at) => {
      ranks.set(
        one,
        answers.map((answer) => answer[at].findIndex((span) => sharedLines(span, one.original) > 0)),
      );
    });
    tree.remove();
  }
  const tools = withPeer ? ["Precedent", "semble"] : ["Precedent"];
  const rows = [...Map.groupBy(cases, ({ language, split }) => `${language}, ${split}`)].map(([title, own]) => {
    const share = (tool: number, within: number): string => {
      const count = own.map((one) => ranks.get(one)?.[tool] ?? -1).filter((at) => at >= 0 && at < within).length;
      return `${Math.round((100 * count) / own.length)}% (${count})`;
    };
    return [title, String(own.length), ...tools.flatMap((_, tool) => [share(tool, 1), share(tool, SHOWN)])];
  });
  return table(["Projects", "Queries", ...tools.flatMap((tool) => [`${tool}: first`, "in five"])], rows);
}

function askPrecedent({ program, scratch }: Setup, cwd: string, { query }: ReinventedCase): Span[] {
  const command = [program, "find", "--format", "json", "--limit", String(SHOWN), "--", query];
  const { stdout } = run(command, { cwd, env: { PRECEDENT_HOME: join(scratch, "state") }, codes: [0, 1] });
  const results: { path: string; start_line: number; end_line: number }[] = JSON.parse(stdout).results;
  return results.map(({ path, start_line, end_line }) => ({ path, start: start_line, end: end_line }));
}

function askSemble({ cache }: Setup, cwd: string, cases: ReinventedCase[]): Span[][] {
  const queries = cases.map(({ query }) => query);
  const path = join(cache, "semble", `${Bun.hash(cases[0].commit + queries.join())}.json`);
  if (!existsSync(path)) writeAtomically(path, run(["python3", "-c", SEMBLE, ...queries], { cwd }).stdout);
  return JSON.parse(readFileSync(path, "utf8"));
}
