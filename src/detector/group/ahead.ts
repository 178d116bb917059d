// Lets others compare a scan's clusters while the search goes on. They work from plain data, on files of their own.
// That only fills the comparer's store, so the answer is the same whatever they get done.

import type { SourceFile } from "../../code/unit.ts";
import type { Layout } from "../../languages/language.ts";
import { type Fragment, remembering } from "../match/corpus.ts";
import type { Cluster } from "./clustering.ts";
import { type FragmentName, fragmentNamed, nameOfFragment } from "./every-copy.ts";
import { type Compared, type Comparer, KeepingComparer } from "./kept-comparisons.ts";
import { leadingPairOf } from "./lead.ts";
import type { Link, Verdict } from "./link.ts";

/** A file's index in its codebase, and a place in it. */
type PlaceName = [number, FragmentName];

export interface ClusterBatch {
  language: string;
  minScore: number;
  clusters: { copy: PlaceName; original: PlaceName; verdict: Verdict }[][];
}

export interface Helpers {
  offer(batch: ClusterBatch): void;
  /** Keeps the others from starting on the last batch that is still open. False if they have it. */
  takeBack(): boolean;
  /** What they have made of the batches that they took. */
  results(): Promise<Compared[]>;
}

const BATCH_CLUSTERS = 8;

/** The searching side, for one language. */
export class Ahead {
  private readonly indexes: Map<SourceFile, number>;
  /** The length of each cluster that was offered, by its first link. */
  private readonly offered = new Map<Link, number>();
  private readonly batches: Cluster[][] = [];
  private next: Cluster[] = [];

  constructor(
    private readonly helpers: Helpers,
    files: SourceFile[],
    private readonly language: string,
    private readonly minScore: number,
  ) {
    this.indexes = new Map(files.map((file, index) => [file, index]));
  }

  /** It may be offered again, as when it has grown. */
  offer(cluster: Cluster): void {
    if (this.offered.get(cluster[0]) === cluster.length) return;
    this.offered.set(cluster[0], cluster.length);
    if (this.next.push(cluster) < BATCH_CLUSTERS) return;
    const clusters = this.next.map((links) =>
      links.map(({ copy, original, verdict }) => ({
        copy: this.nameOf(copy),
        original: this.nameOf(original),
        verdict: { ...verdict, reasons: [] },
      })),
    );
    this.helpers.offer({ language: this.language, minScore: this.minScore, clusters });
    this.batches.push(this.next);
    this.next = [];
  }

  /** Works towards the helpers from the other end, and then takes in what they have done. */
  async finish(comparer: KeepingComparer): Promise<void> {
    for (let batch: Cluster[] | undefined = this.next; batch; ) {
      compareAll(batch, comparer, this.minScore);
      batch = this.helpers.takeBack() ? this.batches.pop() : undefined;
    }
    for (const compared of await this.helpers.results()) comparer.add(compared);
  }

  private nameOf(fragment: Fragment): PlaceName {
    return [this.indexes.get(fragment.site.file) as number, nameOfFragment(fragment)];
  }
}

/** The helping side. Gives the function that compares a batch. */
export function batchComparer(files: SourceFile[], layout: Layout): (batch: ClusterBatch) => Compared {
  const comparer = new KeepingComparer(remembering(layout), files);
  const read = ([file, name]: PlaceName): Fragment => fragmentNamed(files[file], name);
  return ({ clusters, minScore }) => {
    comparer.compared.comparisons.clear();
    comparer.compared.efforts.clear();
    const batch = clusters.map((links) =>
      links.map(({ copy, original, verdict }) => ({ copy: read(copy), original: read(original), verdict })),
    );
    compareAll(batch, comparer, minScore);
    return comparer.compared;
  };
}

function compareAll(clusters: Cluster[], comparer: Comparer, minScore: number): void {
  for (const cluster of clusters) {
    const { lead, copy, original } = leadingPairOf(cluster, comparer, minScore, () => false);
    comparer.compare(copy, original, lead.verdict.isRewrite);
  }
}
