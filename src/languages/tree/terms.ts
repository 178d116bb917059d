// Turns leaves into terms: keeps what carries meaning, and tells locals from names by their scopes.

import { grownBytes, grownNumbers } from "../../base/arrays.ts";
import { HASH_SEED, hashByte, hashBytes, hashText, mix } from "../../base/hash.ts";
import { Term } from "../../code/terms.ts";
import { BACKSLASH, nextInString, SPACE } from "../common/bytes.ts";
import { mayBeLong, piecesOf, wordsForLoneString } from "../common/long-strings.ts";
import { partsOf } from "../common/name-parts.ts";
import { LOCAL_WORD, RECURSION_WORD, Role } from "../common/word-table.ts";
import { guessTokens } from "./guess.ts";
import { type Item, MODULE_CODE } from "./item.ts";
import type { Names } from "./names.ts";
import type { Range } from "./repair.ts";
import { Mode, type Table, Trait, USE_WITHOUT_FLAGS, Use } from "./table.ts";
import { NONE, ROOT, type Tree } from "./tree.ts";

const NO_TERM = 0;

/** A file's terms while they are being gathered. Reused from one file to the next. */
export class Terms {
  count = 0;
  words: Int32Array = new Int32Array(4096);
  details: Int32Array = new Int32Array(4096);
  kinds: Uint8Array = new Uint8Array(4096);
  /** For the nodes of the item that was added last, and for the node after it, the number of terms before each. */
  before: Int32Array = new Int32Array(4096);
  /** The nodes of that item which may hold statements. */
  lists: number[] = [];
  private readonly wordsOfMarks = new Map<string, number>();

  constructor(
    private readonly tree: Tree,
    private readonly names: Names,
    private readonly table: Table,
  ) {}

  reset(): void {
    this.count = 0;
    if (this.before.length <= this.tree.count) this.before = grownNumbers(this.before, this.tree.count + 1);
  }

  /** `nested` are the items directly inside, whose terms are their own. */
  add(item: Item, nested: Item[]): void {
    const { before, tree } = this;
    const { traits, afters, types, starts, ends } = tree;
    const { modes } = this.names;
    // In a type, the annotations are what there is to compare.
    const mostMode = item.kind === "type" ? Mode.Annotation : Mode.Code;
    const ownName = item.owner === "" || item.kind !== "function" ? hashText(item.name) : 0;
    this.lists = [];
    let next = nested.findIndex(({ from }) => from >= item.signature) >>> 0;
    for (let node = item.signature; node < item.to; ) {
      before[node] = this.count;
      const own = traits[node];
      if (next < nested.length && nested[next].from <= node) {
        node = Math.max(node, nested[next++].to);
        continue;
      }
      if (modes[node] > mostMode || node === item.nameNode) {
        node = afters[node];
        continue;
      }
      if (own & Trait.List) this.lists.push(node);
      if (own & Trait.Name) this.addName(node, item, ownName);
      else if (own & Trait.Text) this.addText(starts[node], ends[node]);
      else if (own & Trait.Literal) this.addLiteral(starts[node], ends[node]);
      else if (own & Trait.Container && afters[node] === node + 3) this.push(hashText(types[node]), 0, Term.Common);
      else if (afters[node] === node + 1) this.addMark(types[node]);
      node++;
    }
    if (item.kind === "constant") this.addForLoneString(item);
    before[item.to] = this.count;
  }

  /** About the terms that the code will have once it is mended, so that mending it adds nothing. */
  addBroken(range: Range): void {
    const { source } = this.tree;
    const { words, repair } = this.table;
    for (const { kind, start, end, text } of guessTokens(source, range, repair.keyword)) {
      const hash = hashBytes(source, start, end);
      if (kind === "text") this.addText(start, end);
      else if (kind === "number") this.addLiteral(start, end);
      else if (kind === "name" || kind === "call")
        this.addWord(start, end, hash, kind === "call" ? Term.Call : Term.Name);
      else if (kind === "mark" || words.roleOf(hash) === Role.Silent) this.addMark(text);
      else this.push(LOCAL_WORD, hash, Term.Local);
    }
  }

  private addName(node: number, item: Item, ownName: number): void {
    const { tree, names, table } = this;
    const hash = names.hashes[node];
    const start = tree.starts[node];
    const end = tree.ends[node];
    const isMember = (names.uses[node] & USE_WITHOUT_FLAGS) === Use.Member;
    const isCalled = table.isCalled(tree, node);
    if (names.uses[node] & Use.Shorthand) this.addWord(start, end, hash, Term.Name);
    if (isMember) this.addWord(start, end, hash, isCalled ? Term.Call : Term.Name);
    else if (table.words.roleOf(hash) === Role.Silent) return;
    else if (isCalled && hash === ownName) this.push(RECURSION_WORD, 0, Term.Common);
    else if (this.isLocal(node, item, isCalled)) this.push(LOCAL_WORD, hash, Term.Local);
    else this.addWord(start, end, hash, isCalled && !tree.isCapitalised(node) ? Term.Call : Term.Name);
  }

  /** A capitalised name and a called one say what the code does, wherever they are declared. */
  private isLocal(node: number, item: Item, isCalled: boolean): boolean {
    const { tree, names } = this;
    const home = names.homes[node];
    const origin = home === NONE ? Use.Reference : names.origins[node];
    if (origin === Use.Imports || tree.isCapitalised(node)) return false;
    if (isCalled) return origin === Use.Parameter;
    if (home === NONE) return false;
    if (home === ROOT) return item.name === MODULE_CODE || item.kind === "stray";
    return !(tree.traits[home] & Trait.Members);
  }

  private addWord(start: number, end: number, hash: number, kind: number): void {
    const { words } = this.table;
    if (words.roleOf(hash) !== Role.Name) this.push(hash, words.detailOf(hash), Term.Common);
    else this.push(hash, partsOf(this.tree.source, start, end), kind);
  }

  private addLiteral(start: number, end: number): void {
    const { source } = this.tree;
    if (end - start === 1) this.push(hashBytes(source, start, end), 0, Term.Common);
    else this.push(hashBytes(source, start, end), partsOf(source, start, end), Term.Literal);
  }

  /** White space and backslashes do not count: line ends and the kind of quotes change them. */
  private addText(start: number, end: number): void {
    const { source } = this.tree;
    let hash = HASH_SEED;
    for (let at = start; at < end; at = nextInString(source, at, end))
      if (source[at] > SPACE && source[at] !== BACKSLASH) hash = hashByte(hash, source[at]);
    if (hash === HASH_SEED) return;
    this.push(mix(hash, BACKSLASH), partsOf(source, start, end), Term.Literal);
    if (mayBeLong(start, end)) for (const piece of piecesOf(source, start, end)) this.push(piece, 0, Term.Literal);
  }

  private addMark(type: string): void {
    const { words, synonyms } = this.table;
    let word = this.wordsOfMarks.get(type);
    if (word === undefined) {
      const text = type.replace(/^'/, "").toLowerCase();
      word = hashText(Object.hasOwn(synonyms, text) ? synonyms[text] : text);
      if (words.roleOf(word) < Role.Spoken) word = NO_TERM;
      this.wordsOfMarks.set(type, word);
    }
    if (word === NO_TERM) return;
    this.push(word, words.detailOf(word), words.roleOf(word) === Role.Spoken ? Term.Syntax : Term.Common);
  }

  private addForLoneString({ body }: Item): void {
    const { tree } = this;
    const text = body + 2;
    if (tree.size(body) !== 3 || !(tree.traits[text] & Trait.Text) || this.before[text] === this.count) return;
    for (const word of wordsForLoneString(tree.text(text), this.words[this.before[text]]))
      this.push(word, 0, Term.Literal);
  }

  private push(word: number, detail: number, kind: number): void {
    const at = this.count++;
    if (at === this.words.length) {
      this.words = grownNumbers(this.words, at + 1);
      this.details = grownNumbers(this.details, at + 1);
      this.kinds = grownBytes(this.kinds, at + 1);
    }
    this.words[at] = word;
    this.details[at] = detail;
    this.kinds[at] = kind;
  }
}
