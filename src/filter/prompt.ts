// What the model is asked about a pair, and the names under which its answers are kept.

import prompt from "../../models/prompt.json";
import type { Findings, Group } from "../code/findings.ts";

export const PROMPT = prompt;

/** Raise it with any change to how a pair becomes a score: that retires every cached score and cut-off. */
const METHOD = 1;

export interface Snippet {
  path: string;
  text: string;
}

export function promptId(): string {
  return keyOf(JSON.stringify([METHOD, prompt]));
}

/** How every pair's text begins. It ends between a word and a space, where any tokenizer starts a new token. */
export const PAIR_LEAD = "A, in";

/** The part of the prompt that differs from pair to pair. */
export function pairText(snippets: readonly Snippet[]): string {
  // Indentation and blank lines cost tokens, and say nothing that the braces do not.
  const compact = (text: string): string => text.trim().replace(/\s*\n\s*/g, "\n");
  return ["A", "B"]
    .map((letter, index) => `${letter}, in ${snippets[index].path}:\n${compact(snippets[index].text)}\n\n`)
    .join("");
}

/** A group is judged by its first two places: the copy, and the place that it would reuse. */
export function groupText(findings: Findings, group: Group): string {
  return pairText(group.places.slice(0, 2).map((place) => ({ path: place.path, text: findings.textOf(place) })));
}

export function keyOf(text: string): string {
  return Bun.hash(text).toString(36);
}
