// Runs tree-sitter, within a budget, and copies its tree out of WebAssembly in one pass.

import type { Tree as ParsedTree, Parser } from "web-tree-sitter";
import { LIMITS } from "../../../config/limits.ts";
import { cursorCalls } from "../common/tree-sitter.ts";
import { wordsOf } from "../common/word-table.ts";
import { type Table, Trait } from "./table.ts";
import { ROOT, type Tree } from "./tree.ts";

/** The file is left out. The message says why. */
export class Refusal extends Error {}

export const ERROR = "ERROR";
const ERROR_ID = 65535;
/** A step while the parser recovers from an error takes this many times as long as another. */
const RECOVERY_COST = 8;
const READ_COST = 2;
/** As much as the runtime's buffer holds. */
const READ_LENGTH = 5000;
/** A broken file is parsed as a whole, in pieces, and as a whole again. */
const PARSES_PER_FILE = 4;
const LEAF = Trait.Opaque | Trait.Text | Trait.Literal | Trait.Comment;

export class Reader {
  private readonly types: string[];
  private readonly fields: string[];
  private readonly traits: Int32Array;
  /** 1 for the types that are always leaves. */
  private readonly isLeaf: Uint8Array;
  private stepsLeft = 0;

  constructor(
    private readonly parser: Parser,
    table: Table,
  ) {
    const language = parser.language as NonNullable<Parser["language"]>;
    const ids = Array.from({ length: language.nodeTypeCount }, (_, id) => id);
    this.types = ids.map((id) => interned(`${language.nodeTypeIsNamed(id) ? "" : "'"}${language.nodeTypeForId(id)}`));
    this.fields = language.fields.map((name) => interned(name ?? ""));
    this.traits = new Int32Array(ids.length);
    for (const [trait, list] of Object.entries(table.types)) {
      const types = new Set(wordsOf(list));
      for (const id of ids) if (types.has(this.types[id])) this.traits[id] |= Trait[trait as keyof typeof Trait];
    }
    this.isLeaf = Uint8Array.from(ids, (id) => Number(this.traits[id] & LEAF || this.types[id][0] === "'") && 1);
  }

  /** All parses of one file share a budget. It counts steps and not time, so that every run gives the same result. */
  startFile(): void {
    this.stepsLeft = PARSES_PER_FILE * LIMITS.parserSteps;
  }

  /**
   * Gives the tree to `use`, and frees it. Undefined if the text has an error, unless `recovers` is set: finding a way
   * past an error is slow, and takes the code around it along.
   */
  parse<T>(text: string, recovers: boolean, use: (parsed: ParsedTree) => T): T | undefined {
    const last = Math.max(0, this.stepsLeft - LIMITS.parserSteps);
    const progressCallback = ({ hasError }: { hasError: boolean }): boolean => {
      this.stepsLeft -= hasError ? RECOVERY_COST : 1;
      return this.stepsLeft < last || (hasError && !recovers);
    };
    // A lexer may read far ahead, again and again, with no step of the parser in between.
    const read = (index: number): string => {
      if (index < text.length) this.stepsLeft -= READ_COST;
      return this.stepsLeft < last ? "" : text.slice(index, index + READ_LENGTH);
    };
    const parsed = this.parser.parse(read, null, { progressCallback });
    if (!parsed) this.parser.reset();
    try {
      if (this.stepsLeft < last) throw new Refusal("too much code for one file");
      return parsed && (recovers || !parsed.rootNode.hasError) ? use(parsed) : undefined;
    } finally {
      parsed?.delete();
    }
  }

  /** Adds the descendants of the parsed root to the tree's. */
  copy(parsed: ParsedTree, tree: Tree): void {
    const address = (parsed as unknown as number[])[0];
    cursorCalls._ts_tree_root_node_wasm(address);
    cursorCalls._ts_tree_cursor_new_wasm(address);
    try {
      if (cursorCalls._ts_tree_cursor_goto_first_child_wasm(address) === 1) this.walk(address, tree);
    } finally {
      cursorCalls._ts_tree_cursor_delete_wasm(address);
    }
  }

  private walk(address: number, tree: Tree): void {
    const {
      _ts_tree_cursor_goto_first_child_wasm: toFirstChild,
      _ts_tree_cursor_goto_next_sibling_wasm: toNextSibling,
      _ts_tree_cursor_goto_parent_wasm: toParent,
      _ts_tree_cursor_current_node_type_id_wasm: typeId,
      _ts_tree_cursor_current_field_id_wasm: fieldId,
      _ts_tree_cursor_start_index_wasm: startOf,
      _ts_tree_cursor_end_index_wasm: endOf,
    } = cursorCalls;
    let parent = ROOT;
    for (let depth = 0; ; ) {
      const id = typeId(address);
      const type = id === ERROR_ID ? ERROR : this.types[id];
      const traits = id === ERROR_ID ? 0 : this.traits[id];
      const isMark = type.charCodeAt(0) === 39;
      const field = isMark ? "" : this.fields[fieldId(address)];
      const isMeasured = (traits & Trait.Format) !== 0;
      const [from, to] = isMeasured ? [startOf(address), endOf(address)] : NO_EXTENT;
      if (this.isLeaf[id] !== 1 && toFirstChild(address) === 1) {
        if (++depth > LIMITS.treeDepth) throw new Refusal(`code nested deeper than ${LIMITS.treeDepth}`);
        parent = tree.add(type, field, traits, parent, from, to);
        continue;
      }
      const start = startOf(address);
      const end = endOf(address);
      const last = tree.count - 1;
      if (traits & Trait.Comment) tree.comments.push(start, end);
      else if (traits & tree.traits[last] & Trait.Text && tree.ends[last] === start) tree.extendTo(end);
      else if (end > start) tree.add(type, field, traits, parent, start, end);
      while (toNextSibling(address) !== 1) {
        if (depth-- === 0) return;
        toParent(address);
        tree.close(parent);
        parent = tree.parents[parent];
      }
    }
  }
}

const NO_EXTENT = [-1, -1];

/** The engine keeps one copy of each property name, and compares those by address. */
function interned(text: string): string {
  return Object.keys({ [text]: true })[0];
}
