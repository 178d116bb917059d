// A unit as a language's table describes it: by its nodes.

import type { UnitKind } from "../../code/unit.ts";
import { NONE, type Tree } from "./tree.ts";

/** What a node stands in. */
export interface Context {
  scopes: string[];
  owner: string;
  within: string;
  conditions: string[];
}

export interface Item extends Context {
  kind: UnitKind;
  name: string;
  /** Its nodes, with decorators, are those from `from` up to `to`. */
  from: number;
  to: number;
  /** Where its lines start. */
  first: number;
  /** Where its terms start. */
  signature: number;
  /** These may be NONE. The signature's text ends where `bodyMark` starts. */
  nameNode: number;
  result: number;
  bodyMark: number;
  docstring: number;
  body: number;
  contract: string;
  visibility: string;
  isMethod: boolean;
  isTestCase: boolean;
  /** What its own descendants stand in. */
  inner: Context;
}

export const TOP: Context = { scopes: [], owner: "", within: "", conditions: [] };
/** The name of a run of statements at the top of a file. */
export const MODULE_CODE = "<module>";
/** A function or constant in a function is a unit from this many nodes. A smaller one is a part of the code around it. */
export const SMALLEST_NESTED = 40;

type Particulars = Pick<Item, "kind" | "name" | "body"> & Partial<Item>;

/** The item that covers `node`, with the usual values for whatever `particulars` leaves out. */
export function itemOf(tree: Tree, node: number, context: Context, particulars: Particulars): Item {
  const { kind, name, body } = particulars;
  const { scopes, owner, within, conditions } = context;
  let first = node + 1;
  while (tree.types[first] === "decorator") first = tree.afters[first];
  return {
    scopes,
    owner,
    within,
    conditions,
    from: node,
    to: tree.afters[node],
    first,
    signature: body,
    nameNode: NONE,
    result: NONE,
    bodyMark: body,
    docstring: NONE,
    contract: "",
    visibility: "",
    isMethod: false,
    isTestCase: false,
    inner:
      kind === "function"
        ? { scopes: owner === "" ? scopes : [...scopes, owner], owner: "", within: name, conditions }
        : { scopes: owner === "" ? scopes : [...scopes, owner], owner: name, within, conditions },
    ...particulars,
  };
}

/** What stands in a branch outside any function. `node` starts with the branch's keyword. */
export function branchOf(tree: Tree, node: number, context: Context): Context | undefined {
  if (context.within !== "") return undefined;
  const condition = `${tree.text(node + 1)} ${tree.text(tree.field(node, "condition"))}`.trim();
  return { ...context, conditions: [...context.conditions, condition] };
}

/** Whether the name is written as constants are. */
export function isShouted(name: string): boolean {
  return /^_*[A-Z][A-Z\d_]*$/.test(name);
}
