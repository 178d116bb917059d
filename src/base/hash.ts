// 32-bit hashing for words and sequences of words (FNV-1a on bytes, a multiply-and-shift mix on numbers).

export const HASH_SEED: number = 0x811c9dc5 | 0;

export function hashByte(hash: number, byte: number): number {
  return Math.imul(hash ^ byte, 0x01000193);
}

/** Equal to what the lexer gives an identifier with this text. */
export function hashText(text: string): number {
  let hash = HASH_SEED;
  let at = 0;
  // ASCII is its own bytes, and encoding costs many times what hashing does.
  for (; at < text.length && text.charCodeAt(at) < 128; at++) hash = hashByte(hash, text.charCodeAt(at));
  if (at < text.length) for (const byte of Buffer.from(text.slice(at))) hash = hashByte(hash, byte);
  return hash;
}

export function hashBytes(bytes: Uint8Array, from: number, to: number): number {
  let hash = HASH_SEED;
  for (let at = from; at < to; at++) hash = hashByte(hash, bytes[at]);
  return hash;
}

export function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

export function hashRange(values: Int32Array, from: number, to: number): number {
  let hash = HASH_SEED;
  for (let at = from; at < to; at++) hash = mix(hash, values[at]);
  return hash;
}

/** Mixes a 32-bit value into a hash of 53 bits, which is what a number holds exactly. */
export function mixWide(hash: number, value: number): number {
  const low = mix(hash | 0, value);
  const high = mix((hash / 2 ** 32) | 0, Math.imul(low, 0x85ebca6b)) >>> 11;
  return high * 2 ** 32 + (low >>> 0);
}

/** A hash of 53 bits. */
export function hashWide(data: string | Uint8Array, seed?: bigint): number {
  return Number(Bun.hash.xxHash64(data, seed) >> 11n);
}
