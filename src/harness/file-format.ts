// What installing needs to know of a kind of file.

/** What Precedent gives a harness: the hooks that check the agent's work, and the tool that it can ask first. */
export type Part = "hooks" | "find tool";

export interface Setup {
  /** The command line that starts Precedent. */
  program: string[];
  hasTool: boolean;
}

/**
 * One kind of file, as text in and text out. `undefined` stands for no file. Throws where the text is not understood.
 * No edit loses what the user wrote: a part that cannot be taken out without that stays.
 */
export interface FileFormat {
  /** Whether an install without the tool has nothing to add to it. */
  isOnlyForTool?: boolean;
  /** Those that the user has edited too. */
  partsIn(text: string): Part[];
  withPrecedent(text: string | undefined, setup: Setup): string;
  withoutPrecedent(text: string): string | undefined;
  /** The text of a file that sets nothing, if the format has one. */
  blank?: string;
}
