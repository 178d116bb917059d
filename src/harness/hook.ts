// Runs one hook event. The work happens in another process, so that this one can always keep its deadline.

import { SELF } from "../base/build.ts";
import { findProject, type Project } from "../project/project.ts";
import type { Answer, HookRequest } from "../requests/request.ts";
import { askWatcher } from "../watcher/client.ts";

/** The note, or the empty string. */
export async function runHook(folder: string, request: HookRequest): Promise<string> {
  const project = findProject(folder);
  // Such as a home folder, where an agent may well be started, and which nobody wants crawled.
  if (project.kind === "folder") return "";
  const quick = await askWatcher(project, request);
  const answer = quick && !quick.isUnfinished ? quick : await askChild(project, request);
  if (answer.complaint) throw new Error(answer.complaint);
  const told = answer.remember ? (await import("../requests/remember.ts")).remembered(project.root, answer) : answer;
  return told.output ?? "";
}

/** A late child runs on, so that its baseline or its index is there for the next stop. */
async function askChild({ root }: Project, request: HookRequest): Promise<Answer> {
  const command = [...SELF, "serve-request", "-C", root, JSON.stringify(request)];
  const child = Bun.spawn(command, { stdio: ["ignore", "pipe", "ignore"], detached: true });
  return child.stdout.json();
}
