// Runs one hook event in each work tree that it is for, and makes one note of the answers.

import { UserError } from "../base/errors.ts";
import type { Project } from "../project/project.ts";
import type { Answer } from "../requests/request.ts";
import { hookAnswerOf } from "./hook-answer.ts";
import type { HookEvent } from "./hook-formats.ts";
import { visitsFor } from "./hook-trail.ts";

/** Time to store and print a note, once the hook stops waiting for a better one. */
const CLOSING_MS = 400;

/** `expires` is when the hook gives up, in milliseconds since 1970. `deliver` prints a note, and may throw. */
export async function runHook(
  sent: HookEvent,
  expires: number,
  deliver: (note: string) => Promise<void>,
): Promise<void> {
  const { event, session, continued, isExtraTurn, print } = sent;
  const visits = await visitsFor(sent);
  const projects = visits.map(({ project }) => project);
  if (sent.isUnheard) await withdraw(projects, session);
  const answers: Answer[] = visits.map(() => ({}));
  const asked = visits.map(async ({ project, ...where }, at) => {
    const others = projects.filter((other) => other !== project).map(({ root }) => root);
    const request = { kind: "hook", event, session, continued, isExtraTurn, print, others, expires, ...where } as const;
    answers[at] = await hookAnswerOf(project, request, (early) => {
      answers[at] = early;
    });
  });
  const all = Promise.all(asked);
  await Promise.race([all, Bun.sleep(expires - CLOSING_MS - Date.now())]);
  if (!answers.some(({ remember }) => remember)) await all;

  const note =
    visits.length > 1
      ? await (await import("./hook-trees.ts")).oneNoteOf(sent, projects, answers)
      : await noteOf(projects[0], answers[0]);
  try {
    if (note) await deliver(note);
  } catch (error) {
    await withdraw(projects, session);
    throw error;
  }
  const complaint = answers.find((answer) => answer.complaint)?.complaint;
  if (complaint) throw new UserError(complaint);
}

async function noteOf(project: Project, answer: Answer | undefined): Promise<string | undefined> {
  return (answer?.remember ? (await import("../requests/remember.ts")).remembered(project, answer) : answer)?.output;
}

async function withdraw(projects: Project[], session: string): Promise<void> {
  const { withdrawNote } = await import("../requests/remember.ts");
  for (const project of projects) withdrawNote(project, session);
}
