// What a Rust file says about modules and names, beside its units.

import type { Syntax } from "../../code/unit.ts";

/** `mod name;`, `mod name { … }`, or `include!("…")`. */
export interface ModuleDeclaration {
  name: string;
  /** The inline modules around it, outermost first. */
  modules: string[];
  isInline: boolean;
  /** Its file adds to the module around it, and it has no name. */
  isIncluded?: boolean;
  /** From `#[path = "…"]`, or what is included. */
  path: string | undefined;
  visibility: string;
  cfgs: string[];
  /** Its line, if a `precedent: allow` comment keeps it. */
  allowedAt?: number;
}

/** One name that a `pub use` (of any visibility but private) brings in. */
export interface Reexport {
  modules: string[];
  /** As written, such as `["crate", "text", "slugify"]`; a glob ends in `*`. */
  target: string[];
  /** The name after `as`, else the last part of the target. */
  name: string;
  visibility: string;
  cfgs: string[];
}

export interface Declarations {
  modules: ModuleDeclaration[];
  reexports: Reexport[];
  /** Conditions of `#![cfg(…)]` at the top of the file. */
  cfgs: string[];
  /** Every word after `trait` or `as`. No other name can stand for one of the project's traits. */
  traitNames: string[];
}

const NONE: Declarations = { modules: [], reexports: [], cfgs: [], traitNames: [] };

export function declarationsOf(syntax: Syntax | undefined): Declarations {
  return (syntax?.declarations as Declarations | undefined) ?? NONE;
}
