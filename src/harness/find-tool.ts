// What an agent is told about the find tool, in every harness, and how long it waits for an answer.

export const FIND_TOOL = {
  name: "find",
  title: "Find existing code",
  description:
    "Finds functions, types and constants that this project already has, by what they do. Call it before you write " +
    "any new function, helper, type or constant, however small: there often is one under a name that grep would not " +
    "guess, and a duplicate is sent back to you when you stop. Ask once for each thing that you mean to write. A few " +
    'plain words make a good query ("format byte count for humans"), and so does a draft signature ' +
    '("truncate(text, max_chars) -> string"). Answers quickly, with a few lines for each match: its place, ' +
    "signature and the start of its doc, and how to use it. Read a match before you rely on its edge cases, and wrap " +
    "one that nearly fits. If nothing fits, try once in other words, then write your own.",
  query: "What the code does, in a few plain words, or a draft of its signature",
  from: "The file that would use it, which need not exist yet. The answer then has the import for that file",
};

/** For the system prompt, since a harness may show the description only once the agent looks for a tool. */
export const INSTRUCTIONS =
  "Precedent indexes this project's code by what it does. Before you write a new function, helper, type or constant, " +
  "call its `find` tool with a few plain words or a draft signature, and reuse what fits.";

export const TOOL_PATIENCE_MS = 15_000;
/** For a program that is too broken to give up by itself. */
export const HARNESS_PATIENCE_MS = 20_000;

export interface Question {
  query: string;
  from?: string;
}

export interface ToolAnswer {
  text: string;
  isError: boolean;
}

/** It says to go on, so that an agent neither tries again and again nor takes it for "nothing fits". */
export function failure(cause: string): ToolAnswer {
  return { text: `precedent cannot search: ${cause}. Carry on without it.`, isError: true };
}
