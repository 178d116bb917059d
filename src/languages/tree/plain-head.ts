// Gives a unit's tokens one form, however it is declared: as a function, an arrow, a method or a CommonJS export.

import type { Unit } from "../../code/unit.ts";
import type { TokenList } from "../language.ts";

/** What says how a unit is declared and who may see it. `function f()` and `const f = () =>` are one function. */
const DECLARING = /^(export|default|declare|function|def|const|let|var|public|private|protected|override|readonly)$/;
/** What stands before the name of a function that is assigned to a module or a prototype. */
const HOLDER = /^(module \. (?=exports =)|(module \. )?exports \. |\S+ \. prototype \. )/;

/** Puts the unit's name first, and drops what only says how it is declared. */
export function withPlainHead(list: TokenList, unit: Unit): TokenList {
  const { keys, roles, starts } = list;
  const dropped = new Set<number>();
  const holder = unit.kind === "function" ? HOLDER.exec(`${keys.slice(0, 5).join(" ")} `) : null;
  let name = holder ? holder[0].split(" ").length - 1 : -1;
  for (let at = 0; at < name; at++) dropped.add(at);
  for (let at = 0; at < keys.length && starts[at] < unit.bodyByte && name < 0; at++) {
    if (starts[at] < unit.startByte) continue;
    if (keys[at] === unit.name && (roles[at] !== "literal" || unit.isTestCase)) name = at;
    else if (DECLARING.test(keys[at])) dropped.add(at);
  }
  if (unit.kind === "function") {
    let at = name + 1;
    while (roles[at] === "annotation") at++;
    if (name >= 0 && (keys[at] === "=" || keys[at] === ":")) dropped.add(at++);
    if (keys[at] === "async") at++;
    if (keys[at] === "function") dropped.add(at++);
    // A function expression may say its name again.
    if (keys[at - 1] === "function" && keys[at] === unit.name) dropped.add(at);
    const arrow = starts.lastIndexOf(unit.bodyByte);
    if (keys[arrow] === "=>" || keys[arrow] === ":") dropped.add(arrow);
  }
  for (const at of unusedObjectIn(list, unit)) dropped.add(at);
  if (keys.at(-1) === ";") dropped.add(keys.length - 1);
  // A call around the function, such as one that registers it, ends after its body.
  const closer = keys.findLastIndex((key) => key !== ")" && key !== ";");
  if (unit.kind === "function" && keys[closer] === "}")
    for (let at = closer + 1; at < keys.length; at++) dropped.add(at);
  dropped.add(name);
  const kept: number[] = [];
  for (let at = 0; at < keys.length; at++) if (!dropped.has(at)) kept.push(at);
  const order = name < 0 ? kept : [name].concat(kept);
  const isHead = (at: number): boolean => at === name;
  const first = starts[kept[0]] ?? unit.startByte;
  return {
    keys: order.map((at) => keys[at]),
    roles: order.map((at) => (isHead(at) ? "own" : roles[at])),
    starts: order.map((at) => (isHead(at) ? Math.min(first, starts[at]) : starts[at])),
    ends: order.map((at) => (isHead(at) && first < starts[at] ? first : list.ends[at])),
  };
}

/** A method that does not use its object is a function like any other. These tokens are all that say otherwise. */
function unusedObjectIn({ keys, roles }: TokenList, unit: Unit): number[] {
  if (unit.kind !== "function" || keys.includes("this") || keys.includes("super")) return [];
  const first = keys.indexOf("(") + 1;
  if (unit.isMethod && keys[first] === "self" && keys.lastIndexOf("self") === first && keys.includes("def"))
    return keys[first + 1] === "," ? [first, first + 1] : [first];
  const marker = keys.indexOf("static");
  return marker >= 0 && marker < first && roles[marker] === "other" ? [marker] : [];
}
