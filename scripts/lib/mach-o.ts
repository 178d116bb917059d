// Signs a macOS executable ad hoc, as a linker does, and checks a signature. It runs on any system, unlike `codesign`.
// A signature is an index of blobs, big-endian; its code directory holds the SHA-256 of each page before the signature.

const HEADER = { magic: 0xfeedfacf, commandCount: 16, size: 32 };
const COMMAND = { segment: 0x19, signature: 0x1d, buildVersion: 0x32 };
/** Offsets in a segment's load command. */
const SEGMENT = { name: 8, memorySize: 32, fileOffset: 40, fileSize: 48 };
/** Offsets in the signature's load command. */
const DATA = { offset: 8, size: 12 };
const INDEX = { magic: 0xfade0cc0, size: 20 };
/** Offsets in a code directory of the version that has the executable segment, after which comes the name. */
const DIRECTORY = {
  length: 4,
  version: 8,
  flags: 12,
  hashes: 16,
  name: 20,
  pages: 28,
  signedBytes: 32,
  hashSize: 36,
  hashType: 37,
  pageBits: 39,
  textOffset: 64,
  textSize: 72,
  textFlags: 80,
  size: 88,
};
const DIRECTORY_MAGIC = 0xfade0c02;
const DIRECTORY_VERSION = 0x20400;
const AD_HOC_BY_LINKER = 0x20002;
const MAIN_PROGRAM = 1n;
const SHA256 = { type: 2, size: 32 };
const PAGE_BITS = 12;
const SEGMENT_ALIGNMENT = 0x4000;

/** The same program, with a new signature in place of the one that it ends in. */
export function signedAdHoc(program: Buffer, name: string): Buffer {
  const command = commandAt(program, COMMAND.signature);
  const signedBytes = program.readUInt32LE(command + DATA.offset);
  const pages = Math.ceil(signedBytes / 2 ** PAGE_BITS);
  const hashesAt = DIRECTORY.size + Buffer.byteLength(name) + 1;
  const size = INDEX.size + hashesAt + pages * SHA256.size;
  const signed = Buffer.concat([program.subarray(0, signedBytes), Buffer.alloc(size)]);

  // The headers are in the first page, so they must be final before it is hashed.
  signed.writeUInt32LE(size, command + DATA.size);
  const last = commandAt(program, COMMAND.segment, "__LINKEDIT");
  const lastSize = signed.length - Number(program.readBigUInt64LE(last + SEGMENT.fileOffset));
  signed.writeBigUInt64LE(BigInt(lastSize), last + SEGMENT.fileSize);
  signed.writeBigUInt64LE(
    BigInt(Math.ceil(lastSize / SEGMENT_ALIGNMENT) * SEGMENT_ALIGNMENT),
    last + SEGMENT.memorySize,
  );

  // One blob, in slot 0, straight after the index.
  for (const [at, word] of [INDEX.magic, size, 1, 0, INDEX.size].entries())
    signed.writeUInt32BE(word, signedBytes + 4 * at);
  const directory = signed.subarray(signedBytes + INDEX.size);
  directory.writeUInt32BE(DIRECTORY_MAGIC);
  directory.writeUInt32BE(directory.length, DIRECTORY.length);
  directory.writeUInt32BE(DIRECTORY_VERSION, DIRECTORY.version);
  directory.writeUInt32BE(AD_HOC_BY_LINKER, DIRECTORY.flags);
  directory.writeUInt32BE(hashesAt, DIRECTORY.hashes);
  directory.writeUInt32BE(DIRECTORY.size, DIRECTORY.name);
  directory.writeUInt32BE(pages, DIRECTORY.pages);
  directory.writeUInt32BE(signedBytes, DIRECTORY.signedBytes);
  directory[DIRECTORY.hashSize] = SHA256.size;
  directory[DIRECTORY.hashType] = SHA256.type;
  directory[DIRECTORY.pageBits] = PAGE_BITS;
  const text = commandAt(program, COMMAND.segment, "__TEXT");
  directory.writeBigUInt64BE(program.readBigUInt64LE(text + SEGMENT.fileOffset), DIRECTORY.textOffset);
  directory.writeBigUInt64BE(program.readBigUInt64LE(text + SEGMENT.fileSize), DIRECTORY.textSize);
  directory.writeBigUInt64BE(MAIN_PROGRAM, DIRECTORY.textFlags);
  directory.write(name, DIRECTORY.size);
  Buffer.concat(pageHashes(signed.subarray(0, signedBytes), PAGE_BITS)).copy(directory, hashesAt);
  return signed;
}

/** Throws unless the signature ends the file, and has the right hash for every page before it. */
export function checkSignature(program: Buffer): void {
  const command = commandAt(program, COMMAND.signature);
  const start = program.readUInt32LE(command + DATA.offset);
  const signature = program.subarray(start);
  if (signature.length !== program.readUInt32LE(command + DATA.size) || signature.readUInt32BE() !== INDEX.magic) {
    throw new Error("the file does not end in its signature");
  }
  const directory = signature.subarray(signature.readUInt32BE(INDEX.size - 4));
  if (directory.readUInt32BE() !== DIRECTORY_MAGIC || directory[DIRECTORY.hashType] !== SHA256.type) {
    throw new Error("the signature does not begin with a code directory of SHA-256 hashes");
  }
  const hashes = pageHashes(program.subarray(0, start), directory[DIRECTORY.pageBits]);
  const signedBytes = directory.readUInt32BE(DIRECTORY.signedBytes);
  if (signedBytes !== start || directory.readUInt32BE(DIRECTORY.pages) !== hashes.length) {
    throw new Error(`the signature covers ${signedBytes} of ${start} bytes`);
  }
  const stored = directory.subarray(directory.readUInt32BE(DIRECTORY.hashes));
  const wrong = hashes.filter(
    (hash, page) => !hash.equals(stored.subarray(page * hash.length, (page + 1) * hash.length)),
  );
  if (wrong.length > 0) throw new Error(`the signature is wrong for ${wrong.length} of ${hashes.length} pages`);
}

/** Such as "13.0". */
export function lowestMacOs(program: Buffer): string {
  const version = program.readUInt32LE(commandAt(program, COMMAND.buildVersion) + 12);
  return `${version >> 16}.${(version >> 8) & 0xff}`;
}

function pageHashes(bytes: Buffer, pageBits: number): Buffer[] {
  const size = 2 ** pageBits;
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, page) =>
    Bun.CryptoHasher.hash("sha256", bytes.subarray(page * size, (page + 1) * size), "buffer"),
  );
}

/** Where the first load command of that type begins; of segments, the one with that name. */
function commandAt(program: Buffer, type: number, segment?: string): number {
  if (program.readUInt32LE() !== HEADER.magic) throw new Error("it is no 64-bit Mach-O file");
  let at = HEADER.size;
  for (let left = program.readUInt32LE(HEADER.commandCount); left > 0; left--) {
    const name = program.toString("latin1", at + SEGMENT.name, at + SEGMENT.name + 16).split("\0")[0];
    if (program.readUInt32LE(at) === type && (segment === undefined || name === segment)) return at;
    at += program.readUInt32LE(at + 4);
  }
  throw new Error(`it has no ${segment ?? `load command 0x${type.toString(16)}`}`);
}
