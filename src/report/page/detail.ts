// The open group: why it was reported, its copies, and one of them beside the place to keep.

import { comparisonOf, TYPE_NAMES } from "../../code/findings.ts";
import type { PageData, PageGroup, PagePlace } from "../page-data.ts";
import { renderPrompt } from "../prompt.ts";
import {
  ACTION_NAMES,
  copiesOf,
  copyFactsOf,
  type Fact,
  groupFactsOf,
  locationOf,
  sizeOf,
  titleOf,
  withCommas,
} from "../wording.ts";
import { copyText } from "./clipboard.ts";
import { columnsOf } from "./comparison.ts";
import { button, byId, element, keepingFocus, pathElement } from "./dom.ts";
import { editorButton } from "./editor.ts";

export interface OpenGroup {
  group: PageGroup;
  /** The index among its copies of the one that is compared. */
  copy: number;
  chooseCopy(index: number): void;
}

/** More would push the code off the screen. */
const LISTED_COPIES = { wide: 4, narrow: 1 };
/** In pixels, as in detail.css. */
const NARROW_WIDTH = 640;

const detail = byId("detail");
/** The id of the group whose copies are all listed. */
let unfolded = "";

export function showMessage(message: string): void {
  detail.replaceChildren(element("p", "empty", [message]));
}

export function showDetail(data: PageData, open: OpenGroup): void {
  const { group } = open;
  const copies = copiesOf(group);
  const title = element("h2", "", [element("code", "", [group.id]), element("span", "", [sizeOf(group)])]);
  const parts = [
    element("div", "top", [title, buttonsOf(data, group)]),
    ...(copies.length > 1 ? [pickerOf(open, () => showDetail(data, open))] : []),
    factListOf(copyFactsOf(group, copies[open.copy])),
    columnsOf(copies[open.copy], group.places[1], data.texts),
    factListOf(groupFactsOf(group)),
  ];
  keepingFocus(detail, () => detail.replaceChildren(...parts));
}

function buttonsOf({ texts, showSuffix }: PageData, group: PageGroup): HTMLElement {
  const entryOf = (role: string, place: PagePlace): string => `${role}: ${locationOf(place)} ${titleOf(place)}\n`;
  const copier = (what: string, hint: string, textOf: () => string): HTMLElement =>
    Object.assign(
      button(`copy-${what}`, [`Copy ${what}`], () => copyText(what, textOf())),
      { title: hint },
    );
  const command = `precedent show ${group.id}${showSuffix}`;
  return element("div", "buttons", [
    copier("prompt", "A task for a coding agent: merge this group", () =>
      renderPrompt<PagePlace>(group, (place) => texts[place.text], showSuffix),
    ),
    copier("places", "Every place of this group, one on each line", () =>
      [entryOf("Keep", group.places[1]), ...copiesOf(group).map((copy) => entryOf("Copy", copy))].join(""),
    ),
    copier("command", command, () => command),
    editorButton(),
  ]);
}

function factListOf(facts: Fact[]): HTMLElement {
  const entries = facts.flatMap(([label, text]) => [
    element("dt", "", [label]),
    element("dd", label.toLowerCase(), quoted(text)),
  ]);
  return element("dl", "", entries);
}

/** Sets what stands between backticks as code. */
function quoted(text: string): (Node | string)[] {
  // As in Markdown, code that has backticks of its own stands between longer runs.
  const pieces = text.split(/(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/);
  return pieces.flatMap(
    (piece, index) => [[piece], [], [element("code", "", [piece.trim()])]][index % 3] as (Node | string)[],
  );
}

function pickerOf({ group, copy: chosen, chooseCopy }: OpenGroup, redraw: () => void): HTMLElement {
  const copies = copiesOf(group);
  const most = LISTED_COPIES[innerWidth > NARROW_WIDTH ? "wide" : "narrow"];
  const isLong = copies.length > most + 1;
  const isFolded = isLong && unfolded !== group.id;
  const rows = copies.flatMap((copy, index) => {
    if (isFolded && index >= most && index !== chosen) return [];
    const comparison = comparisonOf(group, copy);
    const match = comparison ? `${TYPE_NAMES[comparison.type]}, ${Math.round(comparison.overlap * 100)}%` : "";
    const cells = [
      pathElement(titleOf(copy)),
      pathElement(locationOf(copy)),
      element("span", "match", [match]),
      element("span", "todo", [comparison ? ACTION_NAMES[comparison.action] : ""]),
    ];
    const choose = (): void => {
      // The code is under the list, which must make way for it.
      unfolded = "";
      chooseCopy(index);
    };
    const row = button("copy-row", cells, choose, `copy ${index}`);
    return Object.assign(row, {
      title: `${titleOf(copy)}\n${locationOf(copy)}`,
      ariaPressed: String(index === chosen),
    });
  });
  const toggle = (): void => {
    unfolded = isFolded ? group.id : "";
    redraw();
  };
  const cue = isFolded ? `Show all ${withCommas(copies.length)} copies` : "Show fewer copies";
  const picker = element("div", "picker", [...rows, ...(isLong ? [button("link fold", [cue], toggle)] : [])]);
  return Object.assign(picker, { role: "group", ariaLabel: "Copies" });
}
