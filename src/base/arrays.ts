// Small helpers for collections.

/** A copy with room for at least `length` values. There is one for each kind, so that the compiler knows what it gives. */
export function grownNumbers(array: Int32Array, length: number): Int32Array {
  const larger = new Int32Array(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}

export function grownBytes(array: Uint8Array, length: number): Uint8Array {
  const larger = new Uint8Array(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}

export function grownWeights(array: Float32Array, length: number): Float32Array {
  const larger = new Float32Array(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}

/** The length of a table that is indexed by the low bits of a hash. */
export function powerOfTwoFrom(least: number): number {
  return 1 << (32 - Math.clz32(Math.max(1, least - 1)));
}

const SIEVE_SLOTS_PER_KEY = 32;

/** A table of flags in which to mark so many hashes, so that few others pass for one of them. */
export function emptySieve(keys: number, mostSlots: number): Uint8Array {
  return new Uint8Array(powerOfTwoFrom(Math.min(SIEVE_SLOTS_PER_KEY * keys, mostSlots)));
}

export function addTo<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

/** Those that are preferred, or all if none is. */
export function preferring<T>(items: T[], isPreferred: (item: T) => boolean): T[] {
  const preferred = items.filter(isPreferred);
  return preferred.length > 0 ? preferred : items;
}

/** Orders by code unit, so that output does not depend on the locale. */
export function byText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** The same bytes, not copied, with a buffer's ways to search and decode them. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Remembers the answers of `find`. */
export function remembered<K, V>(find: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key) => known.getOrInsertComputed(key, find);
}
