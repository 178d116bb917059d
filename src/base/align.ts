// The longest common subsequence of two sequences, computed 32 positions at a time (Crochemore et al., 2001).

/** Past this length the sequences are halved and aligned in parts, which keeps time and memory linear. */
const LONGEST = 4096;
/** The work for each value grows with the length of a part, so very long sequences are cut into shorter ones. */
const VERY_LONG = 8 * LONGEST;
const SHORT_PART = 256;
const SLOTS = 4 * LONGEST;

const slotValues = new Int32Array(SLOTS);
const slotRows = new Int32Array(SLOTS);
const slotRounds = new Int32Array(SLOTS);
let round = 0;
let longestPart = LONGEST;
let masks = new Int32Array(1 << 12);
let states = new Int32Array(1 << 12);

/** Sets `partners[i]` to the position in `b` that `a[i]` is aligned with, or to -1. */
export function align(a: Int32Array, aLength: number, b: Int32Array, bLength: number, partners: Int32Array): void {
  for (let at = 0; at < aLength; at++) partners[at] = -1;
  longestPart = Math.max(aLength, bLength) > VERY_LONG ? SHORT_PART : LONGEST;
  alignRange(a, 0, aLength, b, 0, bLength, partners);
}

function alignRange(
  a: Int32Array,
  aFrom: number,
  aTo: number,
  b: Int32Array,
  bFrom: number,
  bTo: number,
  partners: Int32Array,
): void {
  while (aFrom < aTo && bFrom < bTo && a[aFrom] === b[bFrom]) partners[aFrom++] = bFrom++;
  while (aFrom < aTo && bFrom < bTo && a[aTo - 1] === b[bTo - 1]) partners[--aTo] = --bTo;
  if (aFrom === aTo || bFrom === bTo) return;
  if (aTo - aFrom > longestPart || bTo - bFrom > longestPart) {
    const aMiddle = (aFrom + aTo) >> 1;
    const bMiddle = anchorNear(a, aMiddle, b, bFrom, bTo);
    alignRange(a, aFrom, aMiddle, b, bFrom, bMiddle, partners);
    alignRange(a, aMiddle, aTo, b, bMiddle, bTo, partners);
    return;
  }
  const width = (aTo - aFrom + 31) >> 5;
  indexPositions(a, aFrom, aTo, width);
  fillStates(b, bFrom, bTo, width);
  for (let i = aTo - aFrom - 1, j = bTo - bFrom; i >= 0 && j > 0; ) {
    if (a[aFrom + i] === b[bFrom + j - 1]) partners[aFrom + i--] = bFrom + --j;
    else if (states[j * width + (i >> 5)] & (1 << i)) i--;
    else j--;
  }
}

/** Where, near the middle of `b`, the values at `a[at]` stand too; else the middle. */
function anchorNear(a: Int32Array, at: number, b: Int32Array, from: number, to: number): number {
  const middle = (from + to) >> 1;
  const fits = (position: number): boolean => {
    for (let step = 0; step < 6; step++) if (a[at + step] !== b[position + step]) return false;
    return true;
  };
  for (let distance = 0; distance < Math.min((to - from) >> 2, 4 * longestPart); distance++) {
    if (fits(middle + distance)) return middle + distance;
    if (fits(middle - distance)) return middle - distance;
  }
  return middle;
}

function slotOf(value: number): number {
  let slot = Math.imul(value, 0x9e3779b1) >>> 18;
  while (slotRounds[slot] === round && slotValues[slot] !== value) slot = (slot + 1) & (SLOTS - 1);
  return slot;
}

/** Gives each distinct value a row of `masks`, with a bit set for each position that holds it. */
function indexPositions(a: Int32Array, from: number, to: number, width: number): void {
  if (masks.length < (to - from) * width) masks = new Int32Array((to - from) * width);
  round++;
  let used = 0;
  for (let at = from; at < to; at++) {
    const slot = slotOf(a[at]);
    if (slotRounds[slot] !== round) {
      slotRounds[slot] = round;
      slotValues[slot] = a[at];
      slotRows[slot] = used;
      for (let word = 0; word < width; word++) masks[used++] = 0;
    }
    masks[slotRows[slot] + ((at - from) >> 5)] |= 1 << (at - from);
  }
}

/** In row j of `states`, bit i is clear where a[i] lengthens the best alignment with the first j values of b. */
function fillStates(b: Int32Array, from: number, to: number, width: number): void {
  if (states.length < (to - from + 1) * width) states = new Int32Array((to - from + 1) * width);
  const rows = states;
  for (let word = 0; word < width; word++) rows[word] = -1;
  for (let at = from, row = width; at < to; at++, row += width) {
    const slot = slotOf(b[at]);
    const mask = slotRounds[slot] === round ? slotRows[slot] : -1;
    for (let word = 0, carry = 0; word < width; word++) {
      const state = rows[row - width + word];
      const hits = mask < 0 ? 0 : state & masks[mask + word];
      const sum = (state + hits + carry) | 0;
      carry = (hits | (state & ~sum)) >>> 31;
      rows[row + word] = sum | (state & ~hits);
    }
  }
}
