// Agreement between two labellers, the quality of a ranking, and the cut-off that keeps a promised share.

import { FILTER } from "../../config/filter.ts";

export interface Scored {
  score: number;
  isWorthShowing: boolean;
  /** Left out, all items count as of one. */
  language?: string;
}

export interface Auc {
  value: number;
  /** A 90% interval, by DeLong's variance. */
  low: number;
  high: number;
}

export interface Trade {
  /** Null when there are too few worth-showing groups to promise the share. Then nothing is dropped. */
  cutoff: number | null;
  /** Of the worth-showing groups. */
  kept: number;
  /** Of all groups. */
  dropped: number;
}

const NORMAL_95TH_PERCENTILE = 1.6448536269514722;

/** Cohen's kappa. Null where it is undefined: no items, or one and the same label throughout. */
export function kappa<T>(items: readonly (readonly [T, T])[]): number | null {
  const count = (side: 0 | 1, label: T): number => items.filter((item) => item[side] === label).length;
  const all = items.length ** 2;
  const observed = items.filter(([a, b]) => a === b).length * items.length;
  const byChance = sum([...new Set(items.flat() as T[])].map((label) => count(0, label) * count(1, label)));
  return byChance === all ? null : (observed - byChance) / (all - byChance);
}

/** The chance that a worth-showing item outscores another, a tie counting half. Null without items of both kinds. */
export function auc(items: readonly Scored[]): Auc | null {
  const [high, low] = [scoresOf(items, true), scoresOf(items, false)];
  if (high.length === 0 || low.length === 0) return null;
  const win = (a: number, b: number): number => (a > b ? 1 : a === b ? 0.5 : 0);
  const wins = high.map((a) => mean(low.map((b) => win(a, b))));
  const losses = low.map((b) => mean(high.map((a) => win(a, b))));
  const value = mean(wins);
  const varianceOfMean = (shares: number[]): number =>
    shares.length < 2 ? Number.POSITIVE_INFINITY : mean(shares.map((s) => (s - value) ** 2)) / (shares.length - 1);
  const margin = NORMAL_95TH_PERCENTILE * Math.sqrt(varianceOfMean(wins) + varianceOfMean(losses));
  return { value, low: Math.max(0, value - margin), high: Math.min(1, value + margin) };
}

/** The highest cut-off that keeps the share `keep` of each language's unseen worth-showing items, with the set confidence. */
export function tradeAt(items: readonly Scored[], keep: number = FILTER.keep): Trade {
  const cutoffs = [...Map.groupBy(items, (item) => item.language).values()].map((own) => {
    const scores = scoresOf(own, true).sort((a, b) => a - b);
    return scores[safeRank(scores.length, keep) - 1] ?? Number.NEGATIVE_INFINITY;
  });
  const cutoff = Math.min(...cutoffs);
  if (!Number.isFinite(cutoff)) return { cutoff: null, kept: 1, dropped: 0 };
  const worth = scoresOf(items, true);
  return {
    cutoff,
    kept: worth.filter((score) => score >= cutoff).length / worth.length,
    dropped: items.filter(({ score }) => score < cutoff).length / items.length,
  };
}

/** The largest k with P(Binomial(n, 1 - keep) ≥ k) at least the confidence; 0 if there is none. */
export function safeRank(n: number, keep: number = FILTER.keep): number {
  // In logarithms, because keep ** n underflows for large n.
  let logMass = n * Math.log(keep);
  let upToK = 0;
  for (let k = 0; k < n; k++) {
    upToK += Math.exp(logMass);
    if (1 - upToK < FILTER.confidence) return k;
    logMass += Math.log(((n - k) / (k + 1)) * ((1 - keep) / keep));
  }
  return n;
}

/** How many worth-showing groups a cut-off needs at the least. */
export function groupsNeeded(keep: number = FILTER.keep): number {
  return Math.ceil(Math.log(1 - FILTER.confidence) / Math.log(keep));
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

function scoresOf(items: readonly Scored[], isWorthShowing: boolean): number[] {
  return items.filter((item) => item.isWorthShowing === isWorthShowing).map((item) => item.score);
}
