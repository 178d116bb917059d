// A project with the tiny model installed, and labelled pairs whose scores under that model are known.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { toLines } from "../../src/labels/records.ts";
import { succeed } from "../support/answers.ts";
import { DISLIKED, writeModel } from "./gguf.ts";

/** Where the model is; it is outside the project. */
export function installModel(project, options = {}) {
  const path = join(project.base, "tiny model.gguf");
  writeModel(path, options);
  succeed(project, ["model", "pull", "--file", path], { env: { PRECEDENT_GPU: "0" } });
  return path;
}

/** The longer the string, the lower the score. */
export function dislikedLine(length) {
  return `let _ = "${DISLIKED.repeat(length)}";`;
}

export function pairOf(id, text) {
  const place = (path) => ({ path, start_line: 1, end_line: 1, text });
  return { id, group: `group-${id}`, places: [place("src/a.rs"), place("src/b.rs")] };
}

/** Writes the two files, and returns their paths. */
export function writeLabelled(project, pairs, isActionable = () => true) {
  const labels = pairs.map(({ id, group }) => {
    return { pair: id, group, run: "one", label: isActionable(id) ? "actionable" : "boilerplate" };
  });
  const files = [join(project.base, "pairs.jsonl"), join(project.base, "labels.jsonl")];
  writeFileSync(files[0], toLines(pairs));
  writeFileSync(files[1], toLines(labels));
  return files;
}

/** 45 pairs worth showing, the lowest of them mildly disliked, and 5 strongly disliked ones that are not. */
export function calibrate(project) {
  const worth = Array.from({ length: 45 }, (_, n) => pairOf(`worth-${n}`, dislikedLine(n)));
  const noise = Array.from({ length: 5 }, (_, n) => pairOf(`noise-${n}`, dislikedLine(200 + n)));
  const files = writeLabelled(project, [...worth, ...noise], (id) => id.startsWith("worth"));
  return JSON.parse(succeed(project, ["calibrate", ...files, "--format", "json"]));
}

export function scorerOf(project) {
  const pid = succeed(project, ["model", "status"]).match(/^scorer +process (\d+)/m)?.[1];
  return pid && Number(pid);
}

export function cachedCount(project) {
  return Number(succeed(project, ["model", "status"]).match(/(\d+) cached/)[1]);
}
