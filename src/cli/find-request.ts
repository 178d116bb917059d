// Turns what a person or an agent asked `find` into a request.

import { basename, dirname, join, relative, resolve } from "node:path";
import { exists, realPathOf } from "../base/disk.ts";
import { UserError } from "../base/errors.ts";
import type { Project } from "../project/project.ts";
import type { FindRequest } from "../requests/request.ts";

const RESULTS = 5;

/** `from` is absolute, or relative to `folder`. */
export function findRequest({ root }: Project, folder: string, query: string, from: string | undefined): FindRequest {
  if (query.trim() === "") throw new UserError("say in a few words what the code should do");
  const path = from === undefined ? undefined : relative(root, futureRealPathOf(resolve(folder, from)));
  if (path?.split("/")[0] === "..") throw new UserError(`${from} is outside the project ${root}; name a file in it`);
  return { kind: "find", query, from: path, limit: RESULTS, format: "text" };
}

/** The file may not have been written yet, nor its folder. */
function futureRealPathOf(path: string): string {
  return exists(path) ? realPathOf(path) : join(futureRealPathOf(dirname(path)), basename(path));
}
