// A session follows its agent. This decides which work trees an event is for, and keeps the session's trail.

import { exists } from "../base/disk.ts";
import { findProject, type Project, repositoryOf } from "../project/project.ts";
import type { HookRequest } from "../requests/request.ts";
import { readTrail, removeTrail, saveTrail, type Trail } from "../store/trails.ts";
import type { HookEvent } from "./hook-formats.ts";

export type Visit = { project: Project } & Pick<HookRequest, "enteredSince" | "isElsewhere">;

const MOST_ROOTS = 8;
/** A trail's time of writing decides when it is collected. */
const TOUCH_MS = 24 * 60 * 60 * 1000;

/** The one that the agent stands in comes first. */
export async function visitsFor({ harness, session, event, folder, isCompaction }: HookEvent): Promise<Visit[]> {
  const agent = `${harness} ${session}`;
  const trail = await readTrail(agent);
  // The agent may have removed the work tree that it stood in.
  const here = trail && !exists(folder) ? undefined : projectAt(folder);
  const before = (trail?.roots ?? []).flatMap((root) => (root === here?.root ? [here] : stillAt(root)));
  const isNear = (project: Project): boolean => !here || isRelated(project, here);
  // A stop is for every work tree on the trail. oh-my-pi's extension ends the session in a project that it leaves.
  const isForAll = event !== "start" && harness !== "omp";
  const others = before.filter((project) => project !== here && (isForAll || isNear(project)));
  const visits: Visit[] = others.map((project) => ({ project, isElsewhere: true }));
  if (here) {
    const isMidSession = trail && !trail.isEnded && (event !== "start" || isCompaction);
    const isEntered = isMidSession && trail.roots[0] !== here.root && others.some(isNear);
    visits.unshift({ project: here, ...(isEntered && { enteredSince: trail.since }) });
  }
  const roots = [...new Set([...before, ...(here ? [here] : [])].map(({ root }) => root))];
  await keep(agent, trail, roots.toSpliced(1, Math.max(0, roots.length - MOST_ROOTS)), event === "end");
  return visits;
}

async function keep(agent: string, trail: Trail | undefined, roots: string[], isEnded: boolean): Promise<void> {
  const now = Date.now();
  // After the end, a trail is only needed to resume the session in its other work trees.
  if (roots.length < (isEnded ? 2 : 1)) return trail && removeTrail(trail);
  const isSame = trail?.roots.join("\0") === roots.join("\0") && Boolean(trail.isEnded) === isEnded;
  if (isSame && now - trail.written < TOUCH_MS) return;
  // Without a trail the session still works where it is, and a state folder that cannot be written is said later.
  await saveTrail({ agent, roots, since: trail && !trail.isEnded ? trail.since : now, written: now, isEnded }).catch(
    () => {},
  );
}

function projectAt(folder: string): Project | undefined {
  const project = findProject(folder);
  // Such as a home folder, where an agent may well be started, and which nobody wants crawled.
  return project.kind === "folder" ? undefined : project;
}

function stillAt(root: string): Project[] {
  const project = exists(root) ? projectAt(root) : undefined;
  return project?.root === root ? [project] : [];
}

/** One lies inside the other, or both are work trees of one repository. */
function isRelated(a: Project, b: Project): boolean {
  return a.root.startsWith(`${b.root}/`) || b.root.startsWith(`${a.root}/`) || repositoryOf(a) === repositoryOf(b);
}
