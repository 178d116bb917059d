// What `find` answers: existing code that fits a description.

import type { UnitKind } from "./unit.ts";

export interface Found {
  path: string;
  startLine: number;
  endLine: number;
  name: string;
  kind: UnitKind;
  isTest: boolean;
  signature: string;
  /** The first line of its doc comment. */
  doc: string | undefined;
  /** The path or the import that the asking file would write. Without such a file, or a way there, its name. */
  use: string;
  /** What the asking file's writer must do first, or why it cannot be used from there. */
  obstacle: string | undefined;
  /** From 0 to 1. It ranks results, and is no probability. */
  score: number;
}
