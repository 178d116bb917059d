// Turns tokens into terms: keeps what carries meaning, and tells locals from names by their neighbours.

import { grownBytes, grownNumbers } from "../../base/arrays.ts";
import { Term } from "../../code/terms.ts";
import { mayBeLong, piecesOf, SHORTEST_PIECE, wordsForLoneString } from "../common/long-strings.ts";
import { partsOf } from "../common/name-parts.ts";
import { LOCAL_WORD, RECURSION_WORD, Role } from "../common/word-table.ts";
import { WORDS, Word } from "./keywords.ts";
import { Kind, type Tokens } from "./tokens.ts";

const NO_TERM = -1;

const IS_OPERATOR = new Uint8Array(256);
for (const mark of "+-*/%^") IS_OPERATOR[mark.charCodeAt(0)] = 1;
IS_OPERATOR[Kind.Operator] = 1;

/** A file's terms while they are being gathered. Reused from one file to the next. */
export class Terms {
  count = 0;
  words: Int32Array = new Int32Array(4096);
  details: Int32Array = new Int32Array(4096);
  kinds: Uint8Array = new Uint8Array(4096);
  /** For each token that was added, the number of terms before it and the number up to and including it. */
  before: Int32Array = new Int32Array(4096);
  after: Int32Array = new Int32Array(4096);

  reset(tokens: Tokens): void {
    this.count = 0;
    // But for the pieces of long strings, no token gives more than two terms.
    const length = 2 * tokens.count + Math.ceil(tokens.source.length / SHORTEST_PIECE);
    if (this.words.length >= length) return;
    this.words = grownNumbers(this.words, length);
    this.details = grownNumbers(this.details, length);
    this.kinds = grownBytes(this.kinds, length);
    this.before = grownNumbers(this.before, length);
    this.after = grownNumbers(this.after, length);
  }

  /** Adds the tokens from `from` up to `to`, which belong to the unit named by the hash `ownName`. */
  add(tokens: Tokens, from: number, to: number, ownName: number): void {
    const { words, details, kinds, before, after } = this;
    const { source, starts, ends } = tokens;
    let count = this.count;
    let attributeEnd = 0;
    for (let at = from; at < to; at++) {
      before[at] = count;
      if (tokens.kinds[at] === Kind.Hash) attributeEnd = Math.max(attributeEnd, tokens.afterAttribute(at));
      const term = at < attributeEnd ? NO_TERM : termAt(tokens, at);
      if (term !== NO_TERM) {
        const hash = tokens.hashes[at];
        if (term === Term.Local && isShorthandField(tokens, at)) {
          words[count] = hash;
          details[count] = partsOf(source, starts[at], ends[at]);
          kinds[count++] = Term.Name;
        }
        const isRecursion =
          term === Term.Call &&
          hash === ownName &&
          tokens.kinds[at - 1] !== Kind.Dot &&
          tokens.kinds[at - 1] !== Kind.PathSeparator;
        words[count] = term === Term.Local ? LOCAL_WORD : isRecursion ? RECURSION_WORD : hash;
        details[count] =
          term === Term.Local
            ? hash
            : term >= Term.Name && !isRecursion
              ? partsOf(source, starts[at], ends[at])
              : WORDS.detailOf(hash);
        kinds[count++] = isRecursion ? Term.Common : term;
        if (term === Term.Literal && mayBeLong(starts[at], ends[at])) {
          for (const piece of piecesOf(source, starts[at], ends[at])) {
            words[count] = piece;
            details[count] = 0;
            kinds[count++] = Term.Literal;
          }
        }
      }
      after[at] = count;
    }
    this.count = count;
  }

  addForLoneString(tokens: Tokens, from: number, to: number): void {
    if (to - from !== 2 || tokens.kinds[from] !== Kind.Text) return;
    for (const word of wordsForLoneString(tokens.text(from), tokens.hashes[from])) {
      this.words[this.count] = word;
      this.details[this.count] = 0;
      this.kinds[this.count++] = Term.Literal;
    }
  }
}

function termAt(tokens: Tokens, at: number): number {
  const { kinds } = tokens;
  const kind = kinds[at];
  if (kind === Kind.Word) return wordTermAt(tokens, at);
  if (kind === Kind.Text) return Term.Literal;
  if (kind === Kind.Number) return tokens.ends[at] - tokens.starts[at] === 1 ? Term.Common : Term.Literal;
  return IS_OPERATOR[kind] === 1 ? Term.Syntax : NO_TERM;
}

function wordTermAt(tokens: Tokens, at: number): number {
  const { kinds, hashes } = tokens;
  const role = WORDS.roleOf(hashes[at]);
  if (role === Role.Silent) return NO_TERM;
  if (role === Role.Spoken) return Term.Syntax;
  const previous = at > 0 ? kinds[at - 1] : Kind.None;
  const next = kinds[at + 1];
  const named = role === Role.Common ? Term.Common : Term.Name;
  if (previous === Kind.Dollar) return Term.Local;
  if (tokens.isCapitalised(at)) return named;
  if (next === Kind.PathSeparator && kinds[at + 2] === Kind.Word) {
    // `fs` in `fs::read` tells which `read` it is. Other modules on a path depend on the file's imports.
    const after = kinds[at + 3];
    const qualifiesCall = after === Kind.OpenParen || (after === Kind.PathSeparator && kinds[at + 4] === Kind.Less);
    return qualifiesCall && !tokens.isCapitalised(at + 2) ? named : NO_TERM;
  }
  if (next === Kind.OpenParen || next === Kind.Bang || next === Kind.PathSeparator) {
    return role === Role.Common ? Term.Common : Term.Call;
  }
  if (previous === Kind.Dot || previous === Kind.PathSeparator || role === Role.Common) return named;
  return next === Kind.Colon && isField(tokens, at) ? Term.Name : Term.Local;
}

/** For `name:`, whether it is a field and not a parameter or a `let`. Only the former stand directly inside braces. */
function isField(tokens: Tokens, at: number): boolean {
  const { kinds } = tokens;
  if (tokens.isWord(at - 1, Word.pub)) return true;
  const previous = kinds[at - 1];
  if (previous === Kind.OpenBrace || previous === Kind.CloseBracket || previous === Kind.CloseParen) return true;
  return previous === Kind.Comma && tokens.inBraces[at] === 1;
}

/** `{ name, … }` is `{ name: name, … }`, and gets the same terms. */
function isShorthandField({ kinds, inBraces }: Tokens, at: number): boolean {
  if (inBraces[at] === 0) return false;
  if (kinds[at - 1] === Kind.OpenBrace) return kinds[at + 1] === Kind.Comma;
  return kinds[at - 1] === Kind.Comma && (kinds[at + 1] === Kind.Comma || kinds[at + 1] === Kind.CloseBrace);
}
