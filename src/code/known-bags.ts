// Finds a unit's keys in an earlier version of its file. Filling bags is a third of what it costs to parse an edited file.

import { asBuffer } from "../base/arrays.ts";
import { keysOf } from "./bags.ts";
import type { Syntax, Unit } from "./unit.ts";

/** The function gives nothing unless all that fill-bags.ts reads of the unit is the same. */
export function keysKnownFrom(earlier: Syntax, now: Omit<Syntax, "bags">): (unit: Unit) => Int32Array | undefined {
  const indexes = new Map(earlier.units.map((unit, index) => [unit.hash ^ unit.word, index]));
  const [oldBytes, bytes] = [asBuffer(earlier.source), asBuffer(now.source)];
  const [oldKinds, kinds] = [asBuffer(earlier.kinds), asBuffer(now.kinds)];
  return (unit) => {
    const index = indexes.get(unit.hash ^ unit.word);
    if (index === undefined) return undefined;
    const old = earlier.units[index];
    const isSame =
      factsOf(old) === factsOf(unit) &&
      bytes.compare(oldBytes, old.startByte, old.endByte, unit.startByte, unit.endByte) === 0 &&
      bytes.compare(oldBytes, old.docStartByte, old.docEndByte, unit.docStartByte, unit.docEndByte) === 0 &&
      kinds.compare(oldKinds, old.body, old.to, unit.body, unit.to) === 0;
    return isSame ? keysOf(earlier, index) : undefined;
  };
}

function factsOf({
  kind,
  name,
  owner,
  isMethod,
  isTestCase,
  shape,
  startByte,
  resultByte,
  bodyByte,
  docStartByte,
}: Unit): string {
  const offsets = `${resultByte - startByte} ${bodyByte - startByte} ${Math.max(0, docStartByte - startByte)}`;
  return `${kind} ${name} ${owner} ${isMethod} ${isTestCase} ${shape} ${offsets}`;
}
