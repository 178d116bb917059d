// Signing a macOS executable, and checking its signature, on a small made-up one.

import { expect, test } from "bun:test";
import { checkSignature, lowestMacOs, signedAdHoc } from "../../scripts/lib/mach-o.ts";

const SIGNED_BYTES = 3 * 4096 + 160;

/** Two segments, a lowest version, and at the end a signature that is only noise. */
function program() {
  const bytes = Buffer.alloc(SIGNED_BYTES + 64, "code");
  const words = (at, ...values) => values.forEach((value, index) => void bytes.writeUInt32LE(value, at + 4 * index));
  const segment = (at, name, offset, size) => {
    words(at, 0x19, 72, 0, 0, 0, 0, 0, 0, size, 0, offset, 0, size, 0);
    bytes.write(name, at + 8);
  };
  words(0, 0xfeedfacf, 0x01000007, 3, 2, 4);
  segment(32, "__TEXT", 0, 8192);
  segment(104, "__LINKEDIT", 8192, bytes.length - 8192);
  words(176, 0x32, 24, 1, 0x000d0400);
  words(200, 0x1d, 16, SIGNED_BYTES, 64);
  return bytes;
}

test("a new signature covers every page, the last part of one too, and the last segment covers it", () => {
  expect(() => checkSignature(program())).toThrow("does not end in its signature");
  const signed = signedAdHoc(program(), "precedent");

  checkSignature(signed);
  expect(signed.subarray(-32).toHex()).toBe(Bun.SHA256.hash(signed.subarray(3 * 4096, SIGNED_BYTES), "hex"));
  expect(Number(signed.readBigUInt64LE(104 + 48))).toBe(signed.length - 8192);
  expect(signed.subarray(216, SIGNED_BYTES)).toEqual(program().subarray(216, SIGNED_BYTES));
  expect(signedAdHoc(signed, "precedent")).toEqual(signed);
  expect(lowestMacOs(signed)).toBe("13.4");
});

test.each([300, 5000, SIGNED_BYTES - 1])("a change to byte %i is caught", (at) => {
  const signed = signedAdHoc(program(), "precedent");
  signed[at] ^= 1;
  expect(() => checkSignature(signed)).toThrow("wrong for 1 of 4 pages");
});

test("so is a signature that was pushed back to make room for more code", () => {
  const signed = signedAdHoc(program(), "precedent");
  const grown = Buffer.concat([signed.subarray(0, SIGNED_BYTES), Buffer.alloc(4096), signed.subarray(SIGNED_BYTES)]);
  grown.writeUInt32LE(SIGNED_BYTES + 4096, 208);
  expect(() => checkSignature(grown)).toThrow(`covers ${SIGNED_BYTES} of`);
});
