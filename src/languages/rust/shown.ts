// What may be shown of a manifest or an attribute. A cloned project must not be able to put sentences into a note.

/** The longest that crates.io accepts. */
const NAME = /^[\p{XID_Start}_][\p{XID_Continue}-]{0,63}$/u;
const CONDITION = /^(?:[\w(),=]|"[\w.+-]{0,64}"){1,120}$/;
const VISIBILITY = /^pub\((?:in )?(?:[\p{XID_Continue}:#]){1,120}\)$/u;

/** The name of a package, a library or a dependency, if it is one. */
export function asName(value: unknown): string | undefined {
  return typeof value === "string" && NAME.test(value) ? value : undefined;
}

export function shownCondition(cfg: string): string {
  return `\`cfg(${CONDITION.test(cfg) ? cfg : "…"})\``;
}

/** A restriction that is no path reaches nowhere. */
export function asVisibility(written: string): string {
  return VISIBILITY.test(written) ? written : "pub(self)";
}
