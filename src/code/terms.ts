// The kinds of term. Brackets, separators, attributes, comments and module paths are not terms at all.

export const Term = {
  /** A variable or parameter. All of them share one word, so that renaming hides nothing. */
  Local: 0,
  /** A keyword or operator. */
  Syntax: 1,
  /** A name that every project uses, such as `unwrap`. */
  Common: 2,
  /** A type, variant, field or constant. */
  Name: 3,
  /** A function, method or macro being called. */
  Call: 4,
  Literal: 5,
} as const;

/** The detail of a keyword or common name that branches or loops, such as `if` or `and_then`. Other such terms have 0. */
export const DECIDES = 1;
