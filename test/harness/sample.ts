// The sample project as a test's project, and the copy that an agent adds to it.

import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Project } from "../support/project.ts";

const SAMPLE = join(import.meta.dir, "../../fixtures/sample");

export const COPY = { path: "src/import.rs", content: readFileSync(join(SAMPLE, "change/src/import.rs"), "utf8") };
/** What an agent might ask before it writes that copy, and the line of the answer that would stop it. */
export const QUESTION = { query: "--read an ISBN with hyphens", from: COPY.path };
export const ANSWER = "`crate::catalog::parse_isbn`";
export const HEADLINE = "precedent: 1 duplicate introduced this session";

export function sampleProject() {
  const project = new Project();
  cpSync(join(SAMPLE, "project"), project.root, { recursive: true });
  return project.commit();
}

export function writeFile(path, text, mode = 0o644) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode });
  return path;
}

/** Shell scripts that stand in for a broken program. `null` is one that is missing. */
export const BROKEN_PROGRAMS = {
  missing: null,
  crashing: `echo '${HEADLINE}'; echo '1. half a no'; kill -KILL $$`,
  "exiting with 2": "echo 'unknown flag' >&2; exit 2",
  "printing garbage": "printf 'Segmentation \\377\\376 fault\\n<html>\\n'",
};
