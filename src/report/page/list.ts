// The ranked list of groups.

import { TYPE_NAMES } from "../../code/findings.ts";
import type { PageGroup } from "../page-data.ts";
import { linesSaved } from "../savings.ts";
import { amount, locationOf, titleOf } from "../wording.ts";
import { byId, element } from "./dom.ts";

/** The browser skips a batch that is out of view, so thousands of groups draw as quickly as a few. */
const BATCH = 25;

const list = byId("groups");

export function showList(groups: PageGroup[], ranks: Map<string, number>, choose: (group: PageGroup) => void): void {
  const items = groups.map((group) => {
    const item = itemOf(group, ranks.get(group.id) ?? 0);
    item.addEventListener("click", () => choose(group));
    return item;
  });
  list.replaceChildren();
  for (let at = 0; at < items.length; at += BATCH) list.append(element("div", "batch", items.slice(at, at + BATCH)));
}

export function markInList(group: PageGroup | undefined): void {
  list.querySelector("[aria-selected=true]")?.setAttribute("aria-selected", "false");
  if (!group) return;
  const item = byId(`group-${group.id}`);
  item.ariaSelected = "true";
  list.setAttribute("aria-activedescendant", item.id);
  item.scrollIntoView({ block: "nearest" });
}

function itemOf(group: PageGroup, rank: number): HTMLElement {
  const [first] = group.places;
  // The path is on the next line, so the module's name would only crowd out the item's.
  const name = titleOf({ ...first, name: first.name.replace(/^(?:[a-z_]\w*::)+/, "") });
  const item = element("div", "item", [
    element("span", "rank", [String(rank)]),
    element("b", "", [name]),
    element("span", "where", [element("bdi", "", [locationOf(first)])]),
    element("span", "kind", [`${amount(group.places.length, "place")} · ${TYPE_NAMES[group.type]}`]),
    element("span", "saving", [`−${amount(linesSaved([group]), "line")}`]),
  ]);
  item.id = `group-${group.id}`;
  item.role = "option";
  return item;
}
