// What a file says about its imports and exports, as it is cached with its syntax.

import type { SourceFile } from "../../code/unit.ts";

/** Stands for a whole module, or for all of its names. */
export const ALL = "*";

export interface Import {
  /** The module, as it is written. */
  from: string;
  /** Its name there, or ALL. Empty where the module is only run. */
  name: string;
  /** Its name here. Empty for one that is not bound, ALL for all. */
  local: string;
  /** Is gone at run time. */
  isType?: boolean;
  /** Stands in a function or a condition, so it does not run when the file is loaded, or not always. */
  isLazy?: boolean;
  isRequire?: boolean;
}

export interface Export {
  /** As others import it, or ALL. */
  name: string;
  /** Its name here; or in the module `from`, or ALL. */
  local: string;
  from?: string;
  /** Gives no value, whatever the name stands for. */
  isType?: boolean;
}

export interface Declarations {
  imports: Import[];
  exports: Export[];
  /** How the file writes its imports, in the language's words. */
  habits: string[];
}

export interface FileFacts extends Declarations {
  /** Declared at the top of the file, imports aside. A name that is given a value more than once is listed as often. */
  names: string[];
  /** The bytes that did not parse. */
  broken: [start: number, end: number][];
  /** For the first byte of a unit with decorators, where those start. */
  decorated: Record<number, number>;
  /** For the first byte of a function with overloads, the bytes of those. */
  overloads: Record<number, [start: number, end: number]>;
}

const NO_FACTS: FileFacts = {
  imports: [],
  exports: [],
  names: [],
  habits: [],
  broken: [],
  decorated: {},
  overloads: {},
};

export function declarationsOf({ syntax }: SourceFile): FileFacts {
  return (syntax.declarations as FileFacts | undefined) ?? NO_FACTS;
}
