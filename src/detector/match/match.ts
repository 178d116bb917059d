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
  score: number;
}
