// A file's syntax as bytes. The large parts are typed arrays, which are used where they lie, without decoding.

import type { Syntax, Unit } from "../code/unit.ts";

const NUMBER_ARRAYS = ["words", "details", "statements", "vocabulary", "tokens", "bags"] as const;

/** Field names would be most of the text, so a unit is stored as the list of its values. */
type Row = Unit[keyof Unit][];

const FIELDS = Object.keys(unitOf([])) as (keyof Unit)[];

/** The bytes have a buffer to themselves, so it can be handed to another thread. */
export function encodeSyntax(syntax: Syntax): Uint8Array {
  const { lines, units, allows, declarations, skipped } = syntax;
  const outline = Buffer.from(JSON.stringify({ lines, rows: units.map(rowOf), allows, declarations, skipped }));
  const parts = [...NUMBER_ARRAYS.map((name) => syntax[name]), syntax.kinds, syntax.source, outline];
  return Bun.concatArrayBuffers([Int32Array.from(parts, (part) => part.byteLength), ...parts], Infinity, true);
}

/** `bytes` must start at a multiple of four in their buffer. */
export function decodeSyntax(bytes: Uint8Array): Syntax {
  const lengths = new Int32Array(bytes.buffer, bytes.byteOffset, NUMBER_ARRAYS.length + 3);
  let offset = bytes.byteOffset + lengths.byteLength;
  const parts = Array.from(lengths, (length) => {
    offset += length;
    return Buffer.from(bytes.buffer, offset - length, length);
  });
  const [words, details, statements, vocabulary, tokens, bags] = NUMBER_ARRAYS.map(
    (_, at) => new Int32Array(bytes.buffer, parts[at].byteOffset, parts[at].length / 4),
  );
  const [kinds, source, outline] = parts.slice(NUMBER_ARRAYS.length);
  const { lines, rows, allows, declarations, skipped } = JSON.parse(outline.toString());
  const plainKinds = new Uint8Array(bytes.buffer, kinds.byteOffset, kinds.length);
  return {
    source,
    lines,
    units: rows.map(unitOf),
    allows,
    declarations,
    tokens,
    bags,
    skipped,
    words,
    details,
    kinds: plainKinds,
    statements,
    vocabulary,
  };
}

function rowOf(unit: Unit): Row {
  return FIELDS.map((field) => unit[field]);
}

/** Written out, so that all units get one shape at once. */
function unitOf(row: Row): Unit {
  return {
    from: row[0],
    to: row[1],
    startByte: row[2],
    endByte: row[3],
    startLine: row[4],
    endLine: row[5],
    kind: row[6],
    name: row[7],
    scopes: row[8],
    owner: row[9],
    contract: row[10],
    within: row[11],
    visibility: row[12],
    conditions: row[13],
    isMethod: row[14],
    isTestCase: row[15],
    isAllowed: row[16],
    body: row[17],
    firstStatement: row[18],
    endStatement: row[19],
    hash: row[20],
    word: row[21],
    nameWords: row[22],
    docStartByte: row[23],
    docEndByte: row[24],
    resultByte: row[25],
    bodyByte: row[26],
  } as Unit;
}
