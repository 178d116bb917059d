// Whether a call can stand where a block does, when the block is the body of the function to call.

import type { Site, Span } from "../../code/unit.ts";
import type { TokenList } from "../language.ts";
import { MODULE_CODE } from "./item.ts";
import { decoratorsOf, headOf } from "./modules.ts";
import { tokenListOf } from "./token-list.ts";

const ASSIGNS = /^([-+*/%&|^?<>@:]{0,3}=|\+\+|--)$/;
const COMPARES = /^[<>]=$/;
const BINDS = /^(for|as|del|const|let|var|function|def|class|import|\+\+|--)$/;

/** A call neither leaves its caller nor sets the caller's variables, so the block must do without both. */
export function fitsAsCall(user: Site, block: Span, helper: Site, self: string): boolean {
  const whole = tokenListOf(user, user.unit);
  const inside = (at: number): boolean => whole.starts[at] >= block.startByte && whole.starts[at] < block.endByte;
  const positions = [...whole.keys.keys()];
  const isKeyword = (at: number): boolean => whole.roles[at] === "other" && whole.ends[at] > whole.starts[at];
  const keywords = positions.filter((at) => inside(at) && isKeyword(at)).map((at) => whole.keys[at]);
  if (user.unit.name === MODULE_CODE || keywords.some((key) => /^(yield|nonlocal|global)$/.test(key))) return false;
  const isAsync = /\basync\b/.test(headOf(helper));
  // The advice would have to say `await`, and a decorator changes what a call does.
  if (isAsync || decoratorsOf(helper) !== "") return false;
  if (helper.unit.isMethod) {
    // The call is made on the user's own object, so the block must use that wherever the helper uses its own.
    const { keys, starts } = tokenListOf(helper, helper.unit);
    const uses = keys.filter((key, at) => key === self && starts[at] > helper.unit.bodyByte).length;
    if (!user.unit.isMethod || uses > positions.filter((at) => inside(at) && whole.keys[at] === self).length)
      return false;
  }
  const after = positions.filter((at) => whole.starts[at] >= block.endByte);
  const endsFunction = after.filter((at) => whole.keys[at] !== ";").length <= 1;
  if (keywords.includes("return") && !endsFunction) return false;
  const written = new Set(positions.filter((at) => inside(at) && mayBeWritten(whole, at)).map((at) => whole.keys[at]));
  return !positions.some((at) => !inside(at) && whole.roles[at] === "variable" && written.has(whole.keys[at]));
}

/** Whether the token is a variable in the part of its statement that is assigned to. */
function mayBeWritten({ keys, roles }: TokenList, at: number): boolean {
  if (roles[at] !== "variable" || keys[at + 1] === "." || keys[at + 1] === "[") return false;
  const isInPattern = (each: number): boolean =>
    /variable|member|annotation/.test(roles[each] ?? "") || /^([,:*()[\]{}]|\.\.\.)$/.test(keys[each] ?? "");
  let [before, after] = [at - 1, at + 1];
  while (isInPattern(before)) before--;
  while (isInPattern(after)) after++;
  const [left, right] = [keys[before] ?? "", keys[after] ?? ""];
  return BINDS.test(left) || (ASSIGNS.test(right) && !COMPARES.test(right));
}
