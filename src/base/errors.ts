// Errors that the user can act on.

/** Shown as one line, with exit code 2. The message names the cause and the fix. */
export class UserError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or SQLite error, or the empty string. */
export function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | null)?.code ?? "");
}

/** A session whose baseline is missing or damaged. Hooks answer it by taking a new one. */
export class NoBaseline extends UserError {}
