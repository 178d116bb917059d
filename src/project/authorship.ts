// Decides whose each commit is. It is the session's own unless there is evidence: it existed at the start, it was
// fetched, or it was made in a work tree that existed at the start or had a session of its own.

import { type Commit, firstToReach, type Graph, graphOf, reachedFrom } from "./commit-graph.ts";
import { type Evidence, gatherEvidence } from "./evidence.ts";
import { git, split } from "./git.ts";
import { type Mark, PENDING_HEADS, squashedCommit } from "./history.ts";
import { type Entry, MADE, PICKED, PULLED, PUSHED, REACHED } from "./reflog.ts";
import { commitsNamed } from "./revisions.ts";
import type { WorkTreeId } from "./work-trees.ts";

export interface Authorship {
  /** The commits that are newer than the mark. Any other is old. */
  graph: Graph;
  own: Set<string>;
  head: string | undefined;
  /** What is being merged, and what is being picked, while git waits for a conflict to be resolved. */
  merging: string[];
  picking: string[];
  /** The signatures of the commits that the session has picked or rebased, and not written. */
  picked: Set<string>;
  /** From these, every commit of others that is known here can be reached. */
  tips: string[];
  /** A stash or a hard reset has put all of the starting commit on the disk. */
  wasReset: boolean;
}

/** The newest commit of a line of work from elsewhere, and the session's own commits under it, newest first. */
export interface Arrival {
  commit: string;
  buried: Commit[];
}

export async function authorshipSince(root: string, mark: Mark, occupied: WorkTreeId[]): Promise<Authorship> {
  const [evidence, [head, merged, ...picking]] = await Promise.all([
    gatherEvidence(root, mark, occupied),
    commitsNamed(root, ["HEAD", ...PENDING_HEADS]),
  ]);
  const { old, here, beside, transfers, found } = evidence;
  const merging = [merged, ...squashedCommit(root)].filter((id) => id !== undefined);
  const tips = [head, ...merging, ...picking, ...[here, beside, transfers, found].flat().map(({ commit }) => commit)];
  const known = tips.filter((id) => id !== undefined);
  const graph = await graphOf(root, known, old);
  const made = new Map(here.filter(({ message }) => MADE.test(message)).map((entry) => [entry.commit, entry]));
  const isOthers = weigh(graph, evidence);
  const isOld = ({ committed }: Commit): boolean => !mark.tips && committed < mark.seconds;
  const written = [...graph.values()].filter(({ id }) => made.has(id));
  const isPick = ({ id }: Commit): boolean => PICKED.test(made.get(id)?.message ?? "");
  const originals = new Map(written.filter((commit) => !isPick(commit)).map((commit) => [commit.signature, commit]));
  // Others may rebase or pick the session's commit, and it comes back with another id.
  const isOwnAgain = ({ signature, committed }: Commit): boolean => {
    const original = originals.get(signature);
    return (
      original !== undefined &&
      original.committed < committed &&
      !made.get(original.id)?.message.startsWith("commit (amend)")
    );
  };
  const own = [...graph.values()].filter(
    (commit) => made.has(commit.id) || isOwnAgain(commit) || !(isOld(commit) || isOthers(commit.id)),
  );
  const inHead = reachedFrom(graph, head ? [head] : []);
  const picks = written.filter((commit) => isPick(commit) && inHead.has(commit.id) && !originals.has(commit.signature));
  return {
    graph,
    own: new Set(own.map(({ id }) => id)),
    head,
    merging,
    picking: picking.filter((id) => id !== undefined),
    picked: new Set(picks.map(({ signature }) => signature)),
    tips: [...old, ...known],
    wasReset: here.some(({ commit, message }) => commit === mark.head && message.startsWith("reset: ")),
  };
}

/** Gives a test for commits that were not made here in so many words. What counts is where one was seen first. */
function weigh(graph: Graph, { here, beside, transfers, found, branches }: Evidence): (id: string) => boolean {
  const seen = firstToReach(graph, here);
  const seenBeside = firstToReach(graph, beside);
  const madeBeside = new Set(beside.filter(({ message }) => MADE.test(message)).map(({ commit }) => commit));
  const fetched = new Map<string, Entry>();
  const pushed = new Set<string>();
  for (const entries of Map.groupBy(transfers, ({ ref }) => ref).values()) {
    for (const [id, entry] of firstToReach(graph, entries)) {
      if (PUSHED.test(entry.message)) pushed.add(id);
      else if (entry.seconds < (fetched.get(id)?.seconds ?? Infinity)) fetched.set(id, entry);
    }
  }
  for (const [id, entry] of firstToReach(graph, found)) if (!pushed.has(id) && !fetched.has(id)) fetched.set(id, entry);
  return (id) => {
    const first = seen.get(id);
    if (madeBeside.has(id)) return true;
    if (first && (PULLED.test(first.message) || branches.includes(branchIn(first)))) return true;
    // Reflogs count in seconds. Within one, what merely arrived here was elsewhere first.
    const arrived = first !== undefined && (REACHED.test(first.message) || MADE.test(first.message));
    const isEarlier = (other: Entry | undefined, winsTie: boolean): boolean =>
      other !== undefined && (!first || other.seconds < first.seconds || (other.seconds === first.seconds && winsTie));
    return isEarlier(fetched.get(id), arrived || !pushed.has(id)) || isEarlier(seenBeside.get(id), arrived);
  };
}

/** The branch that the entry merged, or moved to. */
function branchIn({ message }: Entry): string {
  const named = /^merge (\S+): |^[^:]*\(start\): checkout (\S+)$|^(?:checkout|reset): moving .*to (\S+)$/.exec(message);
  return named?.slice(1).find(Boolean) ?? "";
}

/** Others' lines of work whose code is in the work tree. */
export async function arrivalsIn(root: string, mark: Mark, authorship: Authorship): Promise<Arrival[]> {
  const { graph, own, head, merging, wasReset } = authorship;
  const reached = new Set([...(head ? [head] : []), ...merging]);
  for (const id of reached) if (own.has(id)) for (const parent of graph.get(id)?.parents ?? []) reached.add(parent);
  // The starting commit is no baseline: the session began with what was on the disk, which may lack some of it.
  let foreign = [...reached].filter((id) => id !== mark.head && !own.has(id));
  if (foreign.length > 1) foreign = split(await git(root, ["merge-base", "--independent", ...foreign]), "\n");
  if (wasReset && mark.head) foreign.push(mark.head);
  return foreign.map((commit) => {
    const below = reachedFrom(graph, [commit]);
    const isBuried = ({ id, parents }: Commit): boolean => own.has(id) && below.has(id) && parents.length < 2;
    return { commit, buried: [...graph.values()].filter(isBuried) };
  });
}
