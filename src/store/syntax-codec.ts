// A file's syntax as bytes. The large parts are typed arrays, which are used where they lie, without decoding.

import type { Syntax, Unit } from "../code/unit.ts";

const NUMBER_ARRAYS = ["words", "details", "statements", "vocabulary", "tokens", "bags"] as const;
/** The units' numbers follow those; then the kinds, the source, the declarations and the outline. */
const PARTS = NUMBER_ARRAYS.length + 5;

/** JSON is slow to read, so it gets only the fields of a unit that are no numbers, and not their names. */
const BLANK = unitOf(new Int32Array(100), 0, [], 0);
const FIELDS = Object.keys(BLANK) as (keyof Unit)[];
const NUMBER_FIELDS = FIELDS.filter((field) => BLANK[field] === 0);
const OTHER_FIELDS = FIELDS.filter((field) => BLANK[field] !== 0);

const decoder = new TextDecoder();

/** The bytes have a buffer to themselves, so it can be handed to another thread. */
export function encodeSyntax(syntax: Syntax): Uint8Array {
  const { lines, units, allows, declarations, skipped } = syntax;
  const numbers = new Int32Array(units.length * NUMBER_FIELDS.length);
  const others: unknown[] = [];
  let at = 0;
  for (const unit of units) {
    for (const field of NUMBER_FIELDS) numbers[at++] = unit[field] as number;
    for (const field of OTHER_FIELDS) others.push(unit[field]);
  }
  const texts = [{ declarations }, { lines, others, allows, skipped }].map((each) => Buffer.from(JSON.stringify(each)));
  const parts = [...NUMBER_ARRAYS.map((name) => syntax[name]), numbers, syntax.kinds, syntax.source, ...texts];
  return Bun.concatArrayBuffers([Int32Array.from(parts, (part) => part.byteLength), ...parts], Infinity, true);
}

/** `bytes` must start at a multiple of four in their buffer. */
export function decodeSyntax({ buffer, byteOffset }: Uint8Array): Syntax {
  const lengths = new Int32Array(buffer, byteOffset, PARTS);
  let part = 0;
  let end = byteOffset + lengths.byteLength;
  const nextStart = (): number => {
    end += lengths[part];
    return end - lengths[part++];
  };
  const nextNumbers = (): Int32Array => new Int32Array(buffer, nextStart(), lengths[part - 1] / 4);
  const nextBytes = (): Uint8Array => new Uint8Array(buffer, nextStart(), lengths[part - 1]);
  const [words, details, statements, vocabulary, tokens, bags] = NUMBER_ARRAYS.map(nextNumbers);
  const numbers = nextNumbers();
  const kinds = nextBytes();
  const source = Buffer.from(buffer, nextStart(), lengths[part - 1]);
  const declared = nextBytes();
  const { lines, others, allows, skipped } = JSON.parse(decoder.decode(nextBytes()));
  const units: Unit[] = [];
  for (let unit = 0; unit * NUMBER_FIELDS.length < numbers.length; unit++)
    units.push(unitOf(numbers, unit * NUMBER_FIELDS.length, others, unit * OTHER_FIELDS.length));
  let read: Pick<Syntax, "declarations"> | undefined;
  return {
    source,
    lines,
    units,
    allows,
    // Most commands need those of few files.
    get declarations() {
      read ??= JSON.parse(decoder.decode(declared));
      return read?.declarations;
    },
    tokens,
    bags,
    skipped,
    words,
    details,
    kinds,
    statements,
    vocabulary,
  };
}

/** Written out, so that all units get one shape at once. Each list is read in the order of the fields. */
function unitOf(numbers: Int32Array, first: number, others: unknown[], other: number): Unit {
  return {
    from: numbers[first],
    to: numbers[first + 1],
    startByte: numbers[first + 2],
    endByte: numbers[first + 3],
    startLine: numbers[first + 4],
    endLine: numbers[first + 5],
    kind: others[other],
    name: others[other + 1],
    scopes: others[other + 2],
    owner: others[other + 3],
    contract: others[other + 4],
    within: others[other + 5],
    visibility: others[other + 6],
    conditions: others[other + 7],
    isMethod: others[other + 8],
    isTestCase: others[other + 9],
    isAllowed: others[other + 10],
    body: numbers[first + 6],
    firstStatement: numbers[first + 7],
    endStatement: numbers[first + 8],
    hash: numbers[first + 9],
    word: numbers[first + 10],
    nameWords: others[other + 11],
    docStartByte: numbers[first + 11],
    docEndByte: numbers[first + 12],
    resultByte: numbers[first + 13],
    bodyByte: numbers[first + 14],
    shape: numbers[first + 15],
  } as Unit;
}
