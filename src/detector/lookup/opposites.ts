// Tells from their names that two functions do opposite jobs.

import { OPPOSITES } from "../../../config/words.ts";
import { addTo } from "../../base/arrays.ts";
import { stemOf, stemsIn } from "../../code/stems.ts";

const NEGATED = /(?:^|_|(?<=[a-z])(?=[A-Z]))(?:[Uu]n|[Dd]is|[Dd]e|[Nn]on)([a-z]{3,})/g;

let oppositesOf: Map<number, number[]> | undefined;

export function areOpposites(a: string, b: string): boolean {
  if (!oppositesOf) {
    oppositesOf = new Map();
    for (const pair of OPPOSITES.trim().split(/\s+/)) {
      const [first, second] = pair.split("/").map(stemOf);
      addTo(oppositesOf, first, second);
      addTo(oppositesOf, second, first);
    }
  }
  const [inA, inB] = [stemsIn(a), stemsIn(b)];
  const [onlyA, onlyB] = [inA.filter((stem) => !inB.includes(stem)), inB.filter((stem) => !inA.includes(stem))];
  return (
    onlyA.some((stem) => oppositesOf?.get(stem)?.some((other) => onlyB.includes(other))) ||
    negates(a, onlyB) ||
    negates(b, onlyA)
  );
}

function negates(name: string, stems: number[]): boolean {
  return name.matchAll(NEGATED).some(([, word]) => stems.includes(stemOf(word)));
}
