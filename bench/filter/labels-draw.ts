// Draws groups for the labelled set: equally many from each crate, as far as it has them.

import { UserError } from "../../src/base/errors.ts";
import type { Findings, Group } from "../../src/code/findings.ts";
import { pairText } from "../../src/filter/prompt.ts";
import { crateFolder, fetchCrate } from "../../src/labels/crates.ts";
import { type Pointer, textAt } from "../../src/labels/labelled-set.ts";
import type { Pair } from "../../src/labels/records.ts";
import { digestOf, pairOf, shuffled } from "../../src/labels/sample.ts";
import { scanProject, settingsOf } from "../../src/requests/queries.ts";

export interface Drawn {
  id: string;
  pointer: Pointer;
  /** For the labellers: nothing in it, nor its place in the order, tells shown from hidden. */
  pair: Pair;
  root: string;
}

/** The shown or the hidden groups of one crate, in random order. */
interface Pool {
  crate: string;
  shown: boolean;
  findings: Findings;
  groups: Group[];
}

/** Hidden groups are drawn from this score up to `min_score`. Those that a rule hides are in that range too. */
const HIDDEN_FLOOR = 0.25;

export async function drawSet(
  crates: string[],
  wanted: { shown: number; hidden: number; seed: number },
): Promise<Drawn[]> {
  const [shown, weak, ruled]: Pool[][] = [[], [], []];
  for (const crate of crates) {
    const folder = crateFolder(crate) ?? fetchCrate(crate);
    const [usual, loose] = [await scanProject(folder), await scanProject(folder, { minScore: HIDDEN_FLOOR })];
    const { min_score } = await settingsOf(folder);
    const reported = new Set(usual.groups.map(({ id }) => id));
    const under = loose.groups.filter(({ id, score }) => score < min_score && !reported.has(id));
    shown.push({ crate, shown: true, findings: usual, groups: shuffled(usual.groups, wanted.seed) });
    const hidden = shuffled(under, wanted.seed);
    weak.push({ crate, shown: false, findings: loose, groups: hidden.filter((group) => !isRuledOut(group)) });
    ruled.push({ crate, shown: false, findings: loose, groups: hidden.filter(isRuledOut) });
    console.error(`${crate}: ${usual.groups.length} shown, ${under.length} hidden`);
  }
  return shuffled(
    [...drawFrom(shown, wanted.shown), ...drawFrom(weak, wanted.hidden), ...drawFrom(ruled, wanted.hidden)],
    wanted.seed,
  );
}

export function isRuledOut({ reasons }: { reasons: string[] }): boolean {
  return reasons.some((reason) => reason.startsWith("hidden by default:"));
}

function drawFrom(pools: Pool[], count: number): Drawn[] {
  const inTurns = pools
    .flatMap((pool) => pool.groups.map((group, turn) => ({ pool, group, turn })))
    .sort((a, b) => a.turn - b.turn);
  return [...Map.groupBy(inTurns.slice(0, count), ({ pool }) => pool)].flatMap(([pool, taken]) =>
    taken.map(({ group }) => describe(pool, group, pool.groups.length / taken.length)),
  );
}

function describe({ crate, shown, findings }: Pool, group: Group, weight: number): Drawn {
  // A group's id comes from its code, which two crates can share.
  const pair = pairOf(findings, { ...group, id: `${crate.split("@")[0]}/${group.id}` });
  const onDisk = pair.places.map(({ text: _, ...lines }) => ({ ...lines, text: textAt(findings.root, lines) }));
  if (findings.root !== crateFolder(crate) || pairText(onDisk) !== pairText(pair.places)) {
    throw new UserError(
      `${pair.group} does not read back from ${crate} as it was found; is Cargo's home inside a git tree?`,
    );
  }
  const pointer = {
    ...pair,
    crate,
    places: onDisk.map(({ text, ...lines }) => ({ ...lines, hash: digestOf(text) })),
    score: Number(group.score.toFixed(4)),
    shown,
    reasons: group.reasons,
    weight: Number(weight.toFixed(2)),
  };
  return { id: pair.id, pointer, pair, root: findings.root };
}
