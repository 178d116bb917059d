// Lines two places up token by token: the type of copy, the overlap, and which tokens were changed.

import { align } from "../../base/align.ts";
import type { CopyType } from "../../code/findings.ts";
import { type Code, isName } from "./code.ts";

/** Tokens of the copy, and the original's in their place. */
export interface Edit {
  from: number;
  to: number;
  oldFrom: number;
  oldTo: number;
}

export interface Alignment {
  type: CopyType;
  overlap: number;
  /** All that differs, but for variables that are renamed throughout. */
  edits: Edit[];
  /** A number for each token of the copy and of the original: equal for tokens that stand for each other. */
  values: [Int32Array, Int32Array];
}

/** Every variable has this value while the two are lined up, and the unit's own name the next. */
const VARIABLE = 0;
const OWN = 1;

export function alignmentOf(a: Code, b: Code): Alignment {
  const numbers = new Map<string, number>();
  const numberOf = (key: string): number => {
    const known = numbers.get(key);
    if (known === undefined) numbers.set(key, numbers.size + 2);
    return known ?? numbers.size + 1;
  };
  const [mine, theirs] = [a, b].map(({ keys, roles }) => {
    const values = new Int32Array(keys.length);
    for (let at = 0; at < keys.length; at++)
      values[at] = roles[at] === "variable" ? VARIABLE : roles[at] === "own" ? OWN : numberOf(keys[at]);
    return values;
  });
  const partners = new Int32Array(mine.length);
  const isRenamed = differOnlyInNames(a, b);
  if (isRenamed) for (let at = 0; at < mine.length; at++) partners[at] = at;
  else align(mine, mine.length, theirs, theirs.length, partners);
  const renames = renamesOf(a, b, partners);
  for (let at = 0; at < mine.length; at++)
    if (mine[at] === VARIABLE)
      mine[at] = numberOf(renames.has(a.keys[at]) ? `=${renames.get(a.keys[at])}` : `+${a.keys[at]}`);
  for (let at = 0; at < theirs.length; at++) if (theirs[at] === VARIABLE) theirs[at] = numberOf(`=${b.keys[at]}`);
  const edits = editsBetween(mine, theirs, partners);
  const values: Alignment["values"] = [mine, theirs];
  if (isRenamed) {
    const isExact = a.keys.every((key, at) => key === b.keys[at] || (a.roles[at] === "own" && b.roles[at] === "own"));
    return { type: isExact ? 1 : 2, overlap: 1, edits, values };
  }
  const isRename = (edit: Edit): boolean => isSwap(edit) && isName(a.roles[edit.from]) && isName(b.roles[edit.oldFrom]);
  const changed = edits.reduce(
    (sum, edit) => sum + (isRename(edit) ? 0 : edit.to - edit.from + edit.oldTo - edit.oldFrom),
    0,
  );
  const overlap = Math.min(0.99, Math.round(100 * (1 - changed / (mine.length + theirs.length))) / 100);
  return { type: 3, overlap, edits, values };
}

/** One token for one. */
export function isSwap({ from, to, oldFrom, oldTo }: Edit): boolean {
  return to - from === 1 && oldTo - oldFrom === 1;
}

/** Whether the two are equal, or differ in names that are changed in the same way wherever they are changed. */
function differOnlyInNames(a: Code, b: Code): boolean {
  if (a.keys.length !== b.keys.length) return false;
  const renamed = new Map<string, string>();
  return a.keys.every((key, at) => {
    const other = b.keys[at];
    if (key === other && a.roles[at] !== "variable") return true;
    const name = `${a.roles[at]} ${key}`;
    if (!renamed.has(name)) renamed.set(name, other);
    return isName(a.roles[at]) && isName(b.roles[at]) && renamed.get(name) === other;
  });
}

/** Each of the copy's variables with the one that it stands for most often, one to one. */
function renamesOf(a: Code, b: Code, partners: Int32Array): Map<string, string> {
  const votes = new Map<string, { name: string; other: string; count: number }>();
  partners.forEach((partner, at) => {
    if (a.roles[at] !== "variable" || b.roles[partner] !== "variable") return;
    const [name, other] = [a.keys[at], b.keys[partner]];
    const vote = votes.get(`${name} ${other}`) ?? { name, other, count: name === other ? 0.5 : 0 };
    vote.count++;
    votes.set(`${name} ${other}`, vote);
  });
  const renames = new Map<string, string>();
  const taken = new Set<string>();
  for (const { name, other } of [...votes.values()].sort((x, y) => y.count - x.count)) {
    if (renames.has(name) || taken.has(other)) continue;
    renames.set(name, other);
    taken.add(other);
  }
  a.keys.forEach((key, at) => {
    if (a.roles[at] === "variable" && !renames.has(key) && !taken.has(key)) renames.set(key, key);
  });
  return renames;
}

function editsBetween(mine: Int32Array, theirs: Int32Array, partners: Int32Array): Edit[] {
  const edits: Edit[] = [];
  for (let to = 0, from = 0, oldFrom = 0; to <= mine.length; to++) {
    const oldTo = to < mine.length ? partners[to] : theirs.length;
    if (oldTo < 0) continue;
    if (to > from || oldTo > oldFrom) edits.push({ from, to, oldFrom, oldTo });
    if (mine[to] !== theirs[oldTo]) edits.push({ from: to, to: to + 1, oldFrom: oldTo, oldTo: oldTo + 1 });
    from = to + 1;
    oldFrom = oldTo + 1;
  }
  return edits;
}
