// The code that a search runs over, and how much each of its words weighs.

import { DETECTION } from "../../../config/detection.ts";
import { sitesOf } from "../../code/sites.ts";
import { Term } from "../../code/terms.ts";
import type { Site, SourceFile, Span, Syntax } from "../../code/unit.ts";
import type { Layout } from "../../languages/language.ts";
import { rounded } from "./rounding.ts";

export interface Corpus {
  layout: Layout;
  /** The units that can be findings. */
  sites: Site[];
  weights: Weights;
}

/** A whole unit, or a block inside a function. */
export interface Fragment {
  site: Site;
  /** For a whole unit, the unit itself. */
  span: Span;
}

export function wholeOf(site: Site): Fragment {
  return { site, span: site.unit };
}

export function isWhole({ site, span }: Fragment): boolean {
  return span === site.unit;
}

export function sizeOf(span: Span): number {
  return span.to - span.from;
}

/** The units that stand inside a type, as methods do in a class. */
export function membersOf({ file, unit: type }: Site): Site[] {
  return sitesOf(file).filter(({ unit }) => type.startByte < unit.startByte && unit.endByte <= type.endByte);
}

export function buildCorpus(files: SourceFile[], layout: Layout): Corpus {
  const sites: Site[] = [];
  const allowedFiles = layout.inheritedAllows?.();
  for (const file of files) {
    if (allowedFiles?.has(file.path)) continue;
    for (const site of sitesOf(file)) if (site.unit.kind !== "stray" && !site.unit.isAllowed) sites.push(site);
  }
  return { layout: remembering(layout), sites, weights: new Weights(files, sites) };
}

/** Every pair's score asks about both its sites, and a group asks for one route several times. */
function remembering(layout: Layout): Layout {
  const routesFrom = askedOnce((user) => askedOnce((item) => layout.route(user, item)));
  return {
    ...layout,
    isTest: askedOnce(layout.isTest),
    isPublic: askedOnce(layout.isPublic),
    standsAlone: askedOnce(layout.standsAlone),
    route: (user, item) => routesFrom(user)(item),
  };
}

function askedOnce<T>(question: (site: Site) => T): (site: Site) => T {
  const answers = new Map<Site, T>();
  return (site) => answers.getOrInsertComputed(site, question);
}

const MOST_USES = 255;

/** Weighs a word by how few of the project's units use it. */
export class Weights {
  /** By the low bits of the word. A collision makes a word look a little more common, no worse. */
  private readonly uses: Uint8Array;
  private readonly definitions: Uint8Array;
  private readonly mask: number;
  private readonly byUses = new Float32Array(MOST_USES + 1);
  private readonly byKind = new Float32Array([DETECTION.localWeight, DETECTION.syntaxWeight, DETECTION.commonWeight]);

  constructor(files: SourceFile[], sites: Site[]) {
    const unitCount = sites.length;
    const uses = new Uint8Array(unitCount > 20_000 ? 1 << 22 : 1 << 19);
    const mask = uses.length - 1;
    for (const { syntax } of files) {
      const { vocabulary } = syntax;
      for (let at = 0; at < vocabulary.length; at++) {
        const slot = vocabulary[at] & mask;
        if (uses[slot] < MOST_USES) uses[slot]++;
      }
    }
    this.definitions = new Uint8Array(uses.length);
    for (const { unit } of sites)
      if (this.definitions[unit.word & mask] < MOST_USES) this.definitions[unit.word & mask]++;
    this.uses = uses;
    this.mask = mask;
    const everywhere = Math.log((rounded(unitCount) + DETECTION.assumedUnits) / 8);
    for (let count = 0; count <= MOST_USES; count++) {
      this.byUses[count] = Math.max(DETECTION.commonWeight, 1 - Math.log(Math.max(rounded(count), 2) / 2) / everywhere);
    }
  }

  /** How many of the project's units have this word as their name. */
  definitionsOf(word: number): number {
    return this.definitions[word & this.mask];
  }

  of({ words, kinds }: Syntax, at: number): number {
    const kind = kinds[at];
    return kind < Term.Name ? this.byKind[kind] : this.byUses[this.uses[words[at] & this.mask]];
  }
}
