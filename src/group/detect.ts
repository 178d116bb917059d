// The detector: files in, groups out. It does no I/O, and the same input gives the same answer.

import { DETECTION } from "../../config/detection.ts";
import { byText } from "../base/arrays.ts";
import type { Group } from "../code/findings.ts";
import type { SourceFile } from "../code/unit.ts";
import { buildCorpus, isWhole, sizeOf } from "../match/corpus.ts";
import { prepareSearch } from "../match/search.ts";
import { buildLayout } from "../rust/layout.ts";
import { type ClusterOptions, findClusters, subjectsOf } from "./cluster.ts";
import { type Described, describe } from "./describe.ts";

/** `files` are sorted by path; `manifests` maps each Cargo.toml to its text. The answer has the best group first. */
export function detect(files: SourceFile[], manifests: Map<string, string>, options: ClusterOptions): Described[] {
  const corpus = buildCorpus(files, buildLayout(files, manifests));
  const subjects = subjectsOf(corpus, options);
  if (subjects.length === 0) return [];
  const effort = options.novelty ? DETECTION.checkEffort : DETECTION.scanEffort;
  const search = prepareSearch(corpus, subjects, effort, options.minScore);
  const found = findClusters(search, options).map((cluster) => describe(search, cluster, options.novelty));
  found.sort(({ group: a }, { group: b }) => b.score - a.score || b.tokens - a.tokens || byText(a.id, b.id));
  makeIdsUnique(found.map(({ group }) => group));
  markCopiedFiles(found);
  return found;
}

/** Two constants of one value, say, can lead two groups. */
function makeIdsUnique(groups: Group[]): void {
  for (const sharers of Map.groupBy(groups, (group) => group.id).values()) {
    sharers.forEach((group, index) => {
      if (index > 0) group.id += `-${index + 1}`;
    });
  }
}

function markCopiedFiles(found: Described[]): void {
  const wholes = found.filter(
    ({ fragments: [copy, original] }) => isWhole(copy) && copy.site.file !== original.site.file,
  );
  for (const copies of Map.groupBy(
    wholes,
    ({ group: { places } }) => `${places[0].path}\0${places[1].path}`,
  ).values()) {
    const { units } = copies[0].fragments[0].site.file.syntax;
    const size = units.reduce((sum, unit) => sum + (unit.kind === "stray" ? 0 : sizeOf(unit)), 0);
    const copied = copies.reduce((sum, { fragments }) => sum + sizeOf(fragments[0].span), 0);
    if (copies.length < DETECTION.copiedFileUnits || copied < DETECTION.copiedFileShare * size) continue;
    for (const { group } of copies) group.partOfCopiedFile = true;
  }
}
