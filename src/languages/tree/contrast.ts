// What can set two units apart although their tokens and names are the same.

import type { Site, Unit } from "../../code/unit.ts";
import { declarationsOf } from "./declarations.ts";
import { headOf, type Modules, textOf } from "./modules.ts";
import { hasState } from "./state.ts";
import { tokenListOf } from "./token-list.ts";

/** These keep a timer, or whether they have run, for each function that they wrap. */
const KEEPS_TIME = /=\s*([\w$]+\.)?(debounce|throttle|once)\b/;
/** A member that only its own class can name. */
const OF_ONE_CLASS = /^(#|__(?!.*__$))/;

/** A phrase for the note, in which "it" is the original. */
export function contrast(modules: Modules, copy: Site, original: Site): string | undefined {
  const both = [copy, original];
  const special = modules.contrast?.(copy, original);
  if (special) return special;
  if (copy.unit.kind === "constant") {
    if (both.some((site) => hasState(modules, site)))
      return "each is a value of its own, which may change or have effects";
    const [mine, theirs] = both.map((site) =>
      /\bas\s+const\b/.test(textOf(site, site.unit.bodyByte, site.unit.endByte)),
    );
    return mine === theirs ? undefined : `${mine ? "adds" : "lacks"} \`as const\``;
  }
  if (copy.unit.kind === "type")
    return copy.unit.name !== original.unit.name && hasState(modules, copy)
      ? "their names make them two types, which code can tell apart"
      : undefined;
  if (both.some((site) => KEEPS_TIME.test(headOf(site)))) return "each keeps track of its own calls";
  const [mine, theirs] = both.map(overloadsOf);
  if (mine !== theirs && (mine !== "" || /\w\s*:/.test(headOf(copy)))) return "their overloads differ";
  return objectsAtOdds(modules, copy, original) ?? both.map(changeTo).find(Boolean);
}

function overloadsOf(site: Site): string {
  const { startByte, name } = site.unit;
  const [from, to] = declarationsOf(site.file).overloads[startByte] ?? [0, 0];
  const { keys } = tokenListOf(site, { ...site.unit, startByte: from, endByte: to });
  return keys.filter((key) => key !== name && key !== "export" && key !== ";").join(" ");
}

/** A method's object is not any parameter: its caller cannot pass another. */
function objectsAtOdds({ dialect }: Modules, copy: Site, original: Site): string | undefined {
  const [mine, theirs] = [copy, original].map((site) => tokenListOf(site, site.unit));
  const { owner, isMethod } = original.unit;
  if (isMethod && !copy.unit.isMethod) return `it needs an instance of \`${owner}\``;
  if (isMethod && theirs.keys.includes(dialect.self) && !mine.keys.includes(dialect.self))
    return `it works on \`${dialect.self}\`, and this does not`;
  const hidden = mine.keys.find((key, at) => mine.roles[at] === "member" && OF_ONE_CLASS.test(key));
  return hidden && copy.unit.owner !== owner ? `\`${hidden}\` is not the same member in both` : undefined;
}

/** Its file may wrap a function after the fact, put another in its place, or give it defaults or a counter. */
function changeTo(site: Site): string | undefined {
  return changes.getOrInsertComputed(site.unit, () => findChangeTo(site));
}

const changes = new WeakMap<Unit, string | undefined>();

function findChangeTo(site: Site): string | undefined {
  const { name, owner, startByte, bodyByte, endByte } = site.unit;
  if (owner !== "") return undefined;
  const word = RegExp.escape(name);
  const rest = textOf(site, 0, startByte) + textOf(site, bodyByte, site.file.syntax.source.length);
  const property = new RegExp(`(?<![\\w$.])${word}\\.(?!displayName|propTypes|__doc__)([\\w$]+) *[-+|?]{0,2}=(?![=>])`);
  const [, key] = property.exec(rest) ?? [];
  if (key) return `\`${name}.${key}\` is set apart from its code`;
  const isVariable = /^(export\s+)?(let|var)\b/.test(headOf(site));
  const assignment = new RegExp(`${isVariable ? "(?<![\\w$.])" : "^"}${word} *=(?![=>])`, "m");
  return assignment.test(textOf(site, isVariable ? bodyByte : endByte, site.file.syntax.source.length))
    ? `\`${name}\` is given another value later`
    : undefined;
}
