// Compares one copy with the place to keep, from their bytes: what kind of copy it is, what differs, and what to do.

import { codeSpan } from "../../base/text.ts";
import type { Comparison } from "../../code/findings.ts";
import type { Layout, Meaning } from "../../languages/language.ts";
import { type Fragment, isWhole, sizeOf, wholeOf } from "../match/corpus.ts";
import { restatesHelper } from "../match/features.ts";
import { overlapOf } from "../match/likeness.ts";
import { advise, type Relation, type Shape } from "./advice.ts";
import { bodyOf, bodyRange, type Code, codeOf, isTooLong, textOf } from "./code.ts";
import { verdictOnClasses } from "./copied-class.ts";
import { differencesOf } from "./difference.ts";
import { type Alignment, alignmentOf } from "./edits.ts";
import { annotationsAtOdds, areSameTokens, areSameUnits, type Homonym, homonymsOf, respelled } from "./proof.ts";
import { addedParameters, areSiblings, fixedValueOf, variationsOf } from "./purpose.ts";

/** From here on a reader sees an edited copy, however little the rare words agree. */
const REWRITE_OVERLAP = 0.75;
/** Below this a reader sees other code, however well they agree. */
const EDIT_OVERLAP = 0.6;
const SHOWN_DIFFERENCES = 4;
/** A further difference is shown only while the line stays below this. */
const LINE_LENGTH = 340;
const LONGEST_VALUE = 40;

/** A whole unit, or a block that is nearly all of a function's body and so stands for the function. */
export function isHelper(fragment: Fragment): boolean {
  return isWhole(fragment) || restatesHelper(fragment);
}

export function comparePair(layout: Layout, copy: Fragment, original: Fragment, isRewrite: boolean): Comparison {
  const shape = shapeOf(copy, original);
  if (isTooLong(copy.site) || isTooLong(original.site)) return compareRoughly(layout, copy, original, shape);
  // A helper is compared in full, since a call runs all of it.
  const [a, b] = [copy, original].map((fragment) => {
    if (shape === "blocks" || !isHelper(fragment)) return codeOf(layout, fragment);
    const whole = codeOf(layout, wholeOf(fragment.site));
    return shape === "whole" ? whole : bodyOf(whole);
  });
  const alignment = alignmentOf(a, b);
  const { overlap } = alignment;
  const tokens = a.keys.length;
  const answer = (type: Comparison["type"], difference: string | undefined, relation: Relation): Comparison => ({
    ...{ type, overlap, tokens, difference },
    ...advise(layout, copy.site, original.site, shape, relation),
  });
  if (shape === "whole" && overlap < (isRewrite ? REWRITE_OVERLAP : EDIT_OVERLAP)) {
    if (onlyOneWaits(a, b)) return answer(4, undefined, { kind: "blocking" });
    const isSibling =
      overlap >= EDIT_OVERLAP && a.site.unit.name !== b.site.unit.name && areSiblings(layout, a, b, alignment.edits);
    return answer(4, undefined, isSibling ? { kind: "siblings", variations: undefined } : { kind: "rewritten" });
  }
  const ofClasses = shape === "whole" && alignment.type < 3 && verdictOnClasses(layout, copy.site, original.site);
  if (ofClasses) return { type: alignment.type, overlap, tokens, ...ofClasses };
  const areEqual = alignment.type < 3 && (shape === "whole" ? areSameUnits(layout, a, b) : areSameTokens(layout, a, b));
  if (areEqual) {
    const [block, helper] = shape === "helper-of-block" ? [original, copy] : [copy, original];
    const fits = shape === "whole" || shape === "blocks" || layout.fitsAsCall?.(block.site, block.span, helper.site);
    return answer(alignment.type, alignment.type === 2 ? "only in names" : undefined, {
      kind: fits ? "same" : "unfitted",
    });
  }
  const areFunctions = shape === "whole" && a.site.unit.kind === "function" && b.site.unit.kind === "function";
  const mine = respelled(layout, a, b);
  const real = mine === a ? alignment : alignmentOf(mine, b);
  const edited = real.edits.length > 0 ? differencesOf(mine, b, real, areFunctions) : [];
  // Looking names up is most of a scan's cost here, and adds nothing where the edits fill the line or no call is advised.
  const isFull = edited.length > (shape === "blocks" ? 0 : SHOWN_DIFFERENCES);
  const homonyms = isFull ? [] : homonymsOf(layout, a, b);
  const meant = homonyms.map((homonym) => () => homonymPhrase(layout, homonym));
  // Edited functions differ enough as it is, but a type's attributes and `impl`s are half of what it does.
  const isWorthAsking = shape === "whole" && (alignment.type < 3 || !areFunctions);
  const contrast = isWorthAsking ? layout.contrast?.(a.site, b.site) : undefined;
  const annotations = alignment.type < 3 ? annotationsAtOdds(a, b)?.map(codeSpan).join(" instead of ") : undefined;
  const unwritten = [annotations, contrast].flatMap((phrase) => (phrase ? [() => phrase] : []));
  const phrases = [...edited.slice(0, 2), ...unwritten, ...meant, ...edited.slice(2)];
  const shown = firstOf(phrases);
  const hidden = phrases.length - shown.length;
  const line = [...shown, ...(hidden > 0 ? [`and ${hidden} more`] : [])].join("; ");
  const relation = relationOf(layout, mine, b, real, homonyms, areFunctions);
  const isPartlyShown = relation.kind === "edited" && (hidden > 0 || (line === "" && shape !== "blocks"));
  return answer(alignment.type, line || undefined, isPartlyShown ? { ...relation, kind: "partly-shown" } : relation);
}

/** By terms, which stand in for the tokens. Only the same bytes count as an exact copy. */
function compareRoughly(layout: Layout, copy: Fragment, original: Fragment, shape: Shape): Comparison {
  const [mine, theirs] = [copy, original].map((fragment) => {
    const { site, span } = fragment;
    return site.file.syntax.source.subarray(isWhole(fragment) ? site.unit.bodyByte : span.startByte, span.endByte);
  });
  const isExact = Buffer.compare(mine, theirs) === 0;
  return {
    type: isExact ? 1 : 3,
    overlap: isExact ? 1 : Math.min(0.99, Math.round(100 * overlapOf(copy, original)) / 100),
    tokens: sizeOf(copy.span),
    difference: undefined,
    ...advise(layout, copy.site, original.site, shape, { kind: "rewritten" }),
  };
}

function shapeOf(copy: Fragment, original: Fragment): Shape {
  if (copy.site === original.site) return "blocks";
  if (isHelper(original)) return isHelper(copy) ? "whole" : "block-of-helper";
  return isHelper(copy) ? "helper-of-block" : "blocks";
}

function relationOf(
  layout: Layout,
  a: Code,
  b: Code,
  { edits }: Alignment,
  homonyms: Homonym[],
  areFunctions: boolean,
): Relation {
  const constants = homonyms.filter(({ here, there }) => isConstant(here) && isConstant(there));
  const swapped = variationsOf(a, b, edits);
  const named = constants.map(({ name }) => ({ mine: name, theirs: name }));
  const variations = swapped && [...swapped, ...named];
  if (!areFunctions) return { kind: "edited", variations };
  if (onlyOneWaits(a, b)) return { kind: "blocking" };
  const fixed = fixedValueOf(a, b, edits);
  if (fixed) return { kind: "general", fixed };
  const added = addedParameters(a, b);
  const areAll = edits.length <= 3 * added.length;
  if (added.length > 0)
    return { kind: "siblings", variations: areAll ? added.map((name) => ({ mine: name, theirs: name })) : undefined };
  const hasOwnConstants = edits.length === 0 && constants.length > 0;
  return { kind: hasOwnConstants || areSiblings(layout, a, b, edits) ? "siblings" : "edited", variations };
}

/** The original is `async`, and the copy is not. */
function onlyOneWaits(a: Code, b: Code): boolean {
  const [mine, theirs] = [a, b].map((code) => code.keys.slice(0, bodyRange(code).from).includes("async"));
  return theirs && !mine;
}

function isConstant(meaning: Meaning): boolean {
  return typeof meaning === "object" && meaning.unit.kind === "constant";
}

function homonymPhrase(layout: Layout, { name, here, there }: Homonym): string {
  if (here === undefined || there === undefined) return `${codeSpan(name)} may not mean the same in both`;
  const [mine, theirs] = [here, there].map((meaning) => {
    if (typeof meaning === "string") return /[#{ ]/.test(meaning) || meaning === name ? undefined : meaning;
    if (isTooLong(meaning)) return undefined;
    const code = codeOf(layout, wholeOf(meaning));
    const value = code.keys.indexOf("=") + 1;
    const isPlain = meaning.unit.kind !== "function" && value > 0 && code.keys.length - value < LONGEST_VALUE;
    const text = isPlain ? textOf(code, value, code.keys.length).replace(/;$/, "") : "";
    return text !== "" && text.length <= LONGEST_VALUE ? text : undefined;
  });
  if (mine && theirs && mine !== theirs)
    return `${codeSpan(name)} is ${codeSpan(mine)} here and ${codeSpan(theirs)} there`;
  if (typeof here === "object" && typeof there === "object")
    return `each has its own ${codeSpan(name)}, and those differ`;
  return `${codeSpan(name)} is not the same ${/^(self|Self|this)\b/.test(name) ? "type" : "item"} in both`;
}

function firstOf(phrases: (() => string)[]): string[] {
  const shown: string[] = [];
  for (const phrase of phrases.slice(0, SHOWN_DIFFERENCES).map((make) => make())) {
    if (shown.length > 0 && [...shown, phrase].join("; ").length > LINE_LENGTH) break;
    shown.push(phrase);
  }
  return shown;
}
