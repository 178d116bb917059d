// A pair of places that has been compared.

import type { Fragment } from "./corpus.ts";
import type { Features } from "./features.ts";
import type { Likeness } from "./likeness.ts";

export interface Match {
  copy: Fragment;
  original: Fragment;
  likeness: Likeness;
  features: Features;
  /** The rule that holds the score down, if one does. */
  rule: string | undefined;
  /** The rule that lifts the score, if one does. */
  lift: string | undefined;
  /** In how many further places the code that they share stands. Counted only where the score depends on it. */
  furtherCopies: number;
  score: number;
}
