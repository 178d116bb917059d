// Answers the find tool's questions: through the project's watcher, else with an engine that stays warm in this process.

import { realpathSync, statSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { messageOf, UserError } from "../base/errors.ts";
import { printable } from "../base/text.ts";
import { failure, type Question, type ToolAnswer } from "../harness/find-tool.ts";
import { nearestExisting } from "../harness/user-file.ts";
import { findProject, type Project, repositoryOf } from "../project/project.ts";
import type { Answer, Request } from "../requests/request.ts";
import type { Sessions } from "../session/sessions.ts";
import { logError } from "../store/error-log.ts";
import { askWatcher } from "../watcher/client.ts";
import { findRequest } from "./find-request.ts";

/** A whole draft of a function fits. */
const LONGEST_QUERY = 4000;
const LONGEST_ERROR = 300;

let warm: Sessions | undefined;

/** `folder` is where the agent was started. Never throws. Call it for one question at a time. */
export async function answerQuestion(folder: string, question: Question): Promise<ToolAnswer> {
  try {
    const { project, from } = placeOf(folder, question.from);
    // Such as a home folder, where an agent may well be started, and which nobody wants crawled.
    if (project.kind === "folder") throw new UserError(`${project.root} is no project; give \`from\` a file in one`);
    const request = findRequest(project, folder, question.query.slice(0, LONGEST_QUERY), from);
    const quick = await askWatcher(project, request);
    const { output, code, complaint } = quick && !quick.isUnfinished ? quick : await answerHere(project, request);
    if (code === 2) throw new UserError(complaint);
    return { text: (output ?? "").trimEnd(), isError: false };
  } catch (error) {
    const cause = printable(messageOf(error)).slice(0, LONGEST_ERROR);
    if (error instanceof UserError) return { text: `precedent: ${cause}`, isError: true };
    logError("find tool", error);
    return failure(cause);
  }
}

/** The file decides the project, since an agent may work in a checkout below its folder, or in another work tree. */
function placeOf(folder: string, file: string | undefined): { project: Project; from?: string } {
  const own = findProject(folder);
  if (!file) return { project: own };
  // Answers give paths from the root, and the agent's other tools take them from its folder.
  const candidates = [resolve(folder, file), resolve(own.root, file)];
  const path = candidates.find((each) => nearestExisting(dirname(each)) === dirname(each)) ?? candidates[0];
  const existing = nearestExisting(path);
  const project = findProject(statSync(existing).isDirectory() ? existing : dirname(existing));
  // The tool runs unasked, so it shows no code that the agent would need leave to read.
  if (relative(own.root, project.root).split("/")[0] === ".." && !shareRepository(own, project)) {
    throw new UserError(`${file} is outside ${own.root}; leave \`from\` out, or name a file inside`);
  }
  return { project, from: path };
}

function shareRepository(...projects: Project[]): boolean {
  if (projects.some(({ kind }) => kind !== "git")) return false;
  return new Set(projects.map((project) => realpathSync.native(repositoryOf(project)))).size === 1;
}

async function answerHere(project: Project, request: Request): Promise<Answer> {
  const [{ answer }, { Engine }, { Sessions }] = await Promise.all([
    import("../requests/answer.ts"),
    import("../engine/engine.ts"),
    import("../session/sessions.ts"),
  ]);
  if (!warm || !Bun.deepEquals(warm.engine.project, project)) warm = new Sessions(new Engine(project));
  const result = await answer(warm, request, "wait");
  warm.engine.workspace.save();
  return result;
}
