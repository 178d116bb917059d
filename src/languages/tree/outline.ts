// Lists a file's items, outer ones first.

import { type Context, type Item, itemOf, MODULE_CODE, TOP } from "./item.ts";
import { ERROR } from "./reader.ts";
import { type Table, Trait } from "./table.ts";
import { NONE, ROOT, type Tree } from "./tree.ts";

/** A run of statements with fewer nodes than this, such as one that makes a logger, is no unit. */
const SMALLEST_MODULE_CODE = 40;
/** The most nodes that a function has of its own if it only wraps another. */
const LARGEST_WRAPPING = 50;

export function outlineOf(tree: Tree, table: Table): Item[] {
  const { traits, afters, types } = tree;
  const items: Item[] = [];
  const around: { context: Context; end: number; item?: Item }[] = [{ context: TOP, end: tree.count }];
  for (let node = ROOT + 1; node < tree.count; node++) {
    if (types[node] === ERROR) node = afters[node] - 1;
    else if (traits[node] & Trait.Item) {
      while (node >= around[around.length - 1].end) around.pop();
      const found = table.itemAt(tree, node, around[around.length - 1].context);
      if (!found || ("kind" in found && isAllOf(around[around.length - 1].item, found))) continue;
      if ("kind" in found) items.push(found);
      around.push(
        "kind" in found ? { context: found.inner, end: found.to, item: found } : { context: found, end: afters[node] },
      );
    }
  }
  return [...moduleCodeOf(tree, table, items), ...items].sort((a, b) => a.from - b.from || b.to - a.to);
}

/** The declaration with what the grammar puts around it: its `export`, or its decorators. */
export function wholeOf(tree: Tree, node: number): number {
  const parent = tree.parents[node];
  return tree.traits[parent] & Trait.Dressing ? parent : node;
}

/** The node at which the item's overloads start; without any, its own first. */
export function firstOverloadOf(tree: Tree, table: Table, { kind, name, from }: Item): number {
  let first = from;
  while (kind === "function" && name !== MODULE_CODE) {
    const before = tree.siblingBefore(first);
    if (before === NONE || !table.isOverload(tree, before, name)) break;
    first = before;
  }
  return first;
}

/** A decorator or a factory is little but the function inside it. That is no unit then: only the outer one can be reused. */
function isAllOf(outer: Item | undefined, inner: Item): boolean {
  if (outer?.kind !== "function" || inner.kind !== "function" || outer.isTestCase || inner.isTestCase) return false;
  const size = inner.to - inner.from;
  return outer.to - outer.from - size < Math.min(size, LARGEST_WRAPPING);
}

/** Each run of statements between a file's items counts as a function, so that blocks are found in scripts too. */
function moduleCodeOf(tree: Tree, table: Table, items: Item[]): Item[] {
  const itemsByNode = new Map(items.map((item) => [item.from, item]));
  const runs: number[][] = [[]];
  for (const statement of tree.parts(ROOT)) {
    const isLoose =
      tree.types[statement] !== ERROR && !itemsByNode.has(statement) && !table.isPreamble(tree, statement);
    if (isLoose) runs[runs.length - 1].push(statement);
    else if (runs[runs.length - 1].length > 0) runs.push([]);
  }
  return runs.flatMap((run) => {
    const [from, to] = [run[0], tree.afters[run[run.length - 1]]];
    let size = to - from;
    for (let node = from; node < to; node++) {
      const inner = itemsByNode.get(node);
      if (!inner) continue;
      size -= inner.to - node;
      node = inner.to - 1;
    }
    if (!(size >= SMALLEST_MODULE_CODE)) return [];
    return [itemOf(tree, from, TOP, { kind: "function", name: MODULE_CODE, body: from, first: from, to })];
  });
}
