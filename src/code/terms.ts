// The kinds of term. Brackets, separators, comparisons by order, attributes, comments and module paths are no terms.
// Each term has a word, a kind and a detail. The detail tells apart, or brings together, what the word does not.

export const Term = {
  /** A variable or parameter. All of them share one word, so that renaming hides nothing. Detail: its name's hash. */
  Local: 0,
  /** A keyword, or an operator of arithmetic, logic or equality. Detail: `DECIDES` or 0. */
  Syntax: 1,
  /** A name that every project uses, such as `len`. Detail: `DECIDES` or 0. */
  Common: 2,
  /** A type, variant, field or constant. Detail, here and below: one bit for each word in its text. */
  Name: 3,
  /** A function, method or macro being called. */
  Call: 4,
  Literal: 5,
} as const;

/** The detail of a keyword or common name that branches or loops, such as `if` or `filter`. */
export const DECIDES = 1;
