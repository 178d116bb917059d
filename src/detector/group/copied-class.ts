// Methods are found one by one. Where their whole class was pasted, the advice is about the class.

import { codeSpan } from "../../base/text.ts";
import type { Comparison } from "../../code/findings.ts";
import { sitesOf } from "../../code/sites.ts";
import type { Site } from "../../code/unit.ts";
import type { Layout } from "../../languages/language.ts";
import { wholeOf } from "../match/corpus.ts";
import { advise } from "./advice.ts";
import { codeOf, isTooLong } from "./code.ts";
import { areSameTokens } from "./proof.ts";

type Verdict = Pick<Comparison, "action" | "advice" | "difference">;

/** Undefined unless the two are members of classes with the same code. */
export function verdictOnClasses(layout: Layout, copy: Site, original: Site): Verdict | undefined {
  if (copy.unit.name !== original.unit.name || copy.unit.isTestCase) return undefined;
  const [mine, theirs] = [classOf(copy), classOf(original)];
  if (!mine || !theirs || mine === theirs || isTooLong(mine) || isTooLong(theirs)) return undefined;
  const [a, b] = [mine, theirs].map((site) => codeOf(layout, wholeOf(site)));
  if (!areSameTokens(layout, a, b, [[mine, theirs]])) return undefined;
  const difference = layout.contrast?.(mine, theirs);
  const relation = difference ? ({ kind: "edited", variations: undefined } as const) : ({ kind: "same" } as const);
  const { action, advice } = advise(layout, mine, theirs, "whole", relation);
  return { action, advice: `all of ${codeSpan(mine.unit.name)} is a copy: ${advice}`, difference };
}

function classOf({ file, unit }: Site): Site | undefined {
  if (unit.owner === "") return undefined;
  return sitesOf(file).find(
    ({ unit: { kind, name, startByte, endByte } }) =>
      kind === "type" && name === unit.owner && startByte < unit.startByte && unit.endByte <= endByte,
  );
}
