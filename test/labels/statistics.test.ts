// The expected values come from scikit-learn (cohen_kappa_score, roc_auc_score), SciPy (binom.sf) and NumPy.

import { expect, test } from "bun:test";
import { auc, groupsNeeded, kappa, safeRank, tradeAt } from "../../src/labels/statistics.ts";
import { Random } from "../support/random.ts";

const RANKED = Array.from({ length: 120 }, (_, n) => ({
  score: ((n * 37) % 23) + (n % 3 ? 9 : 0),
  isWorthShowing: n % 3 !== 0,
}));

const zip = (a, b) => [...a].map((label, index) => [label, b[index]]);

test("kappa", () => {
  expect(kappa(zip("aaabbcaiabcaabbaaicabaab", "aabbbcaaabbaaabaciaabaac"))).toBeCloseTo(0.5333333333333333, 12);
  expect(kappa(zip("abab", "baba"))).toBe(-1);
  expect(kappa(zip("aaaa", "aaab"))).toBe(0);
  expect([kappa(zip("aaa", "aaa")), kappa([])]).toEqual([null, null]);
});

test("AUC counts a tie as half, and has DeLong's interval", () => {
  expect(auc(RANKED)).toEqual({
    value: expect.closeTo(0.80703125, 12),
    low: expect.closeTo(0.7406996504572029, 12),
    high: expect.closeTo(0.8733628495427969, 12),
  });
  expect(auc(RANKED.filter((item) => item.isWorthShowing))).toBeNull();
});

test("the cut-off's rank follows the binomial tail, and there is none below 45 groups", () => {
  const sizes = [0, 44, 45, 76, 77, 105, 280, 400, 20_000];
  expect(sizes.map((n) => safeRank(n))).toEqual([0, 0, 1, 1, 2, 3, 9, 15, 961]);
  expect(groupsNeeded()).toBe(45);
});

test("a score equal to the cut-off stays", () => {
  expect(tradeAt(RANKED)).toEqual({ cutoff: 9, kept: 1, dropped: 0.125 });
  expect(tradeAt(RANKED.slice(0, 66))).toEqual({ cutoff: null, kept: 1, dropped: 0 });
});

test.each([45, 100, 280])("calibrated on %d groups, 95% of unseen ones stay in nine trials of ten", (n) => {
  const random = new Random(n);
  const TRIALS = 2000;
  // Uniform scores, so that a cut-off c loses exactly the share c of unseen groups. Only ranks matter to the rule.
  const samples = Array.from({ length: TRIALS }, () =>
    Array.from({ length: n }, () => ({ score: random.below(1e9) / 1e9, isWorthShowing: true })),
  );
  const holding = (cutoffOf) => samples.filter((sample) => cutoffOf(sample) <= 0.05).length / TRIALS;
  const nextHigher = (sample) => sample.map(({ score }) => score).sort((a, b) => a - b)[safeRank(n)];
  // Three standard errors of the simulation.
  const slack = 3 * Math.sqrt((0.9 * 0.1) / TRIALS);
  expect(holding((sample) => tradeAt(sample).cutoff)).toBeGreaterThan(0.9 - slack);
  expect(holding(nextHigher)).toBeLessThan(0.9 + (n > 100 ? slack : -slack));
});

test("with several languages, the cut-off keeps the promise in each", () => {
  const items = (language, count, lowest) =>
    Array.from({ length: count }, (_, n) => ({ score: lowest + n, isWorthShowing: true, language }));

  // Pooled, the 400 high scores would pull the cut-off over many of the 45 low ones.
  expect(tradeAt([...items("a", 400, 1000), ...items("b", 45, 1)])).toEqual({ cutoff: 1, kept: 1, dropped: 0 });
  expect(tradeAt([...items("a", 400, 1000), ...items("b", 44, 1)]).cutoff).toBeNull();
});
