// Small helpers for collections.

/** A copy of `array` with room for at least `length` values. */
export function grown<T extends Int32Array | Uint8Array | Float32Array>(array: T, length: number): T {
  const larger = new (array.constructor as new (length: number) => T)(Math.max(length, array.length * 2));
  larger.set(array);
  return larger;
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
